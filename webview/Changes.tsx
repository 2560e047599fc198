import type { ReactNode } from "react";
import type { SpanName } from "../src/core/view/intent";
import type { ChangesView, CommitRow, FileRow } from "../src/core/view/viewModel";
import type { Folding } from "./Column";
import { Glyph, Label, Lines, Link, More, Ornament, TickBox } from "./controls";
import { firstRows } from "./fold";
import { post } from "./host";
import { Section } from "./Section";

const FEW_FILES = 4;

export function Changes({ changes, ...folding }: { changes: ChangesView | null } & Folding): ReactNode {
  if (!changes) return null;
  const { summary, lines, review, moreFiles, afterCommit, unseen } = changes;
  const { folded } = folding;
  const unfold = (): void => folding.unfold("longLists");
  const files = firstRows(changes.files, FEW_FILES, folded);
  const commits = firstRows(changes.commits.toReversed(), 1, folded).toReversed();
  const earlierCommits = changes.earlierCommits + changes.commits.length - commits.length;
  const totals = lines ? (
    <>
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
        {files.map((file) => (
          <File key={file.path} file={file} />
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

function File({ file }: { file: FileRow }): ReactNode {
  const { hint, icon, name, folder, note, lines, open, tick } = file;
  return (
    <li className="row">
      <Glyph icon={icon} />
      <Label hint={hint} intent={open}>
        {name} <span className="aside">{folder}</span>
      </Label>
      {note && (
        <span className="aside file-note when-wide" title={`${note}\n${hint}`}>
          {note}
        </span>
      )}
      {lines && (
        <span className="when-wide">
          <Lines lines={lines} />
        </span>
      )}
      <TickBox meaning="Reviewed" tick={tick} subject={name} />
    </li>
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
