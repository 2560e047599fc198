import fc from "fast-check";

// A fixed seed makes a failing property fail again. Set both variables to explore further.
fc.configureGlobal({ seed: Number(process.env.FC_SEED ?? 1), numRuns: Number(process.env.FC_RUNS ?? 100) });
