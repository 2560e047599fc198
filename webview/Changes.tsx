import type { ReactNode } from "react";
import type { SpanName } from "../src/core/view/intent";
import type { ChangesView, CommitRow, FileRow, PanelView } from "../src/core/view/panel";
import type { Folding } from "./Column";
import { Glyph, Label, Lines, Link, More, Ornament, Unfold } from "./controls";
import { firstRows, hasFolded } from "./fold";
import { post } from "./host";
import { ReviewedTick } from "./Review";

const FEW_FILES = 4;

export function Changes({ view: { changes, steps }, fold, unfold }: { view: PanelView } & Folding): ReactNode {
  if (!changes || (steps.length > 0 && hasFolded(fold, "pulls"))) return null;
  if (hasFolded(fold, "changes")) return <FoldedChanges changes={changes} unfold={unfold} />;
  const { summary, review, moreFiles, afterCommit, unseen } = changes;
  const files = firstRows(changes.files, FEW_FILES, fold);
  const commits = firstRows(changes.commits.toReversed(), 1, fold).toReversed();
  const earlierCommits = changes.earlierCommits + changes.commits.length - commits.length;
  return (
    <section className="ruled" aria-label="Changes">
      <div className="row">
        <h2>Changes</h2>
        <SpanChooser changes={changes} />
        {review && <Link action={review} />}
      </div>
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
          <li key={sentence} className={hasFolded(fold, "items") ? "row muted" : "row wrapping muted"}>
            <Ornament name="eye-closed" />
            <Label hint={sentence} intent={null} />
          </li>
        ))}
      </ul>
    </section>
  );
}

function FoldedChanges({ changes, unfold }: { changes: ChangesView; unfold: () => void }): ReactNode {
  const { span, spans, summary, lines, review } = changes;
  return (
    <section className="row" aria-label="Changes">
      <Ornament name="diff-multiple" />
      <Label hint={`${summary} ${spans.find(({ name }) => name === span)?.label}`} intent={review?.intent ?? null} />
      {lines && <Lines lines={lines} />}
      <Unfold what="all changes" hidden={0} unfold={unfold} />
    </section>
  );
}

function SpanChooser({ changes: { span, spans } }: { changes: ChangesView }): ReactNode {
  return (
    <span className="label">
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
  const { path, icon, name, folder, note, lines, open, tick } = file;
  return (
    <li className="row">
      <Glyph icon={icon} />
      <Label hint={path} intent={open}>
        {name} <span className="aside">{folder}</span>
      </Label>
      {note && (
        <span className="aside file-note" title={note}>
          {note}
        </span>
      )}
      {lines && <Lines lines={lines} />}
      <ReviewedTick tick={tick} subject={name} />
    </li>
  );
}

function Commit({ commit: { sha, subject, push } }: { commit: CommitRow }): ReactNode {
  return (
    <li className="row">
      <Glyph icon={{ name: "git-commit", tone: "muted", meaning: "commit" }} />
      <Label hint={`${sha} ${subject}`.trim()} intent={null} />
      <span className="aside">{push}</span>
    </li>
  );
}
