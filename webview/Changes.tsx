import type { ReactNode } from "react";
import type { SpanName } from "../src/core/view/intent";
import type { ChangesView, CommitRow, FileRow, FindingRow } from "../src/core/view/viewModel";
import type { Folding } from "./Column";
import { Glyph, Label, Lines, Link, More, Ornament, TickBox } from "./controls";
import { FindingsMark, FindingTools, FindingWords, findingsOn } from "./Findings";
import { firstRows } from "./fold";
import { post } from "./host";
import { Section } from "./Section";

const FEW_FILES = 4;

interface Props extends Folding {
  changes: ChangesView | null;
  findings: FindingRow[];
}

export function Changes({ changes, findings, ...folding }: Props): ReactNode {
  if (!changes) return null;
  const { summary, lines, review, moreFiles, afterCommit, unseen } = changes;
  const { folded } = folding;
  const unfold = (): void => folding.unfold("longLists");
  const all = changes.files.map((file, position) => ({ file, found: findingsOn(findings, "files", position) }));
  const first = firstRows(all, FEW_FILES, folded);
  const files = all.filter((row) => first.includes(row) || row.found.length > 0);
  const commits = firstRows(changes.commits.toReversed(), 1, folded).toReversed();
  const earlierCommits = changes.earlierCommits + changes.commits.length - commits.length;
  const totals = lines ? (
    <>
      <FindingsMark findings={findingsOn(findings, "files")} />
      <span className="when-wide">{summary}</span> <Lines lines={lines} />
    </>
  ) : (
    summary
  );
  const controls = (
    <>
      <SpanChooser changes={changes} />
      {review && <Link action={review} />}
    </>
  );
  return (
    <Section name="Changes" part="changes" summary={totals} aside={controls} {...folding}>
      <ul>
        {files.length === 0 && <li className="row muted">{summary}</li>}
        {files.map(({ file, found }) => (
          <li key={file.path}>
            <File file={file} findings={found} />
          </li>
        ))}
        {files.length < changes.files.length ? (
          <More
            text={`${changes.files.length - files.length + moreFiles} more`}
            hint="Show more files"
            onClick={unfold}
          />
        ) : (
          review &&
          moreFiles > 0 && (
            <More text={`${moreFiles} more`} hint="Review all files" onClick={() => post(review.intent)} />
          )
        )}
        {earlierCommits > 0 && (
          <More
            text={earlierCommits === 1 ? "1 earlier commit" : `${earlierCommits} earlier commits`}
            hint="Show more commits"
            onClick={commits.length < changes.commits.length ? unfold : null}
          />
        )}
        {commits.map((commit, position) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a quiet commit prints no sha
          <Commit key={position} commit={commit} />
        ))}
        {afterCommit && (
          <li className="detail" title={afterCommit.names.join("\n")}>
            {afterCommit.text}
          </li>
        )}
        {unseen.map((sentence) => (
          <li key={sentence} className={folded.includes("details") ? "row muted" : "row wrapping muted"}>
            <Ornament name="eye-closed" />
            <Label hint={sentence} intent={null} />
          </li>
        ))}
      </ul>
    </Section>
  );
}

function SpanChooser({ changes: { span, spans } }: { changes: ChangesView }): ReactNode {
  return (
    <span className="span-chooser">
      <select
        aria-label="Span of the changes"
        value={span}
        onChange={({ target }) => post({ kind: "chooseSpan", span: target.value as SpanName })}
      >
        {spans.map(({ name, label }) => (
          <option key={name} value={name}>
            {label}
          </option>
        ))}
      </select>
    </span>
  );
}

function File({ file, findings }: { file: FileRow; findings: FindingRow[] }): ReactNode {
  const { hint, icon, name, folder, note, lines, open, tick } = file;
  const [finding] = findings;
  return (
    <div className={finding ? "row wrapping" : "row"}>
      <Glyph icon={finding?.icon ?? icon} />
      <Label hint={note ? `${note}\n${hint}` : hint} intent={open}>
        {name}{" "}
        {finding ? (
          <FindingWords findings={findings} />
        ) : (
          <span className="aside">{[note, folder].filter(Boolean).join(" · ")}</span>
        )}
      </Label>
      {finding && (
        <span className="over-lines on-hover">
          <FindingTools findings={findings} />
        </span>
      )}
      {lines && (
        <span className="when-wide">
          <Lines lines={lines} />
        </span>
      )}
      <TickBox meaning="Reviewed" tick={tick} subject={name} />
    </div>
  );
}

function Commit({ commit: { sha, subject, push } }: { commit: CommitRow }): ReactNode {
  return (
    <li className="row">
      <Glyph icon={{ name: "git-commit", tone: "muted", meaning: "commit" }} />
      <Label hint={`${sha} ${subject}`.trim()} intent={null} />
      <span className="aside when-wide">{push}</span>
    </li>
  );
}
