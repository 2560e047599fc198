/** `BENCH_SCALE=0.02` shrinks every size and count, to try the benchmark out. Its labels name the full sizes. */
const SCALE = Number(process.env.BENCH_SCALE ?? 1);
if (!(SCALE > 0)) throw new Error("BENCH_SCALE takes a number above 0.");

export const scaled = (amount) => Math.ceil(amount * SCALE);
