import { type ReactNode, useEffect, useRef, useState } from "react";
import type { WaitCard } from "../src/core/view/viewModel";
import { Age, AsOf } from "./Age";
import type { Folding } from "./Column";
import { Buttons, Glyph, Label, Links, Unfold, Words } from "./controls";
import { Dialog } from "./DialogForms";
import { formIdOf, useDrafts } from "./draftStore";
import { buttonsOf, FormButtons } from "./fields";
import { cardPart, type Part } from "./fold";
import { post } from "./host";
import { Reply } from "./Reply";
import { Steady } from "./Steady";

const CHOICES = buttonsOf([
  { label: "Turn on", intent: { kind: "settleAnswersOffer", isAccepted: true } },
  { label: "No thanks", intent: { kind: "settleAnswersOffer", isAccepted: false } },
]);

/** The offer is spent only by a card that had the room to show it. */
function AnswersOffer({ card, text }: { card: string; text: string }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (element.current?.closest("[inert]") === null) post({ kind: "seeAnswersOffer", key: card });
  }, [card]);
  return (
    <div className="offer" ref={element}>
      <Steady>
        <p className="notice">{text}</p>
        <FormButtons buttons={CHOICES} />
      </Steady>
    </div>
  );
}

/** Clipped to a few lines, until it is clicked or has the keyboard's focus. */
function Command({ text }: { text: string }): ReactNode {
  const [isWhole, setWhole] = useState(false);
  return (
    <button type="button" className="command" title={text} aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
      <span className={isWhole ? undefined : "clipped"}>{text}</span>
    </button>
  );
}

export function Waits({ waits, folded, unfold }: { waits: WaitCard[] } & Folding): ReactNode {
  const drafts = useDrafts();
  if (waits.length === 0) return null;
  // A form that the user has begun never folds.
  const isBegun = (wait: WaitCard): boolean => formIdOf(wait) in drafts;
  const shown = folded.includes("laterWaits") ? waits.filter((wait, at) => at === 0 || isBegun(wait)) : waits;
  const hidden = waits.length - shown.length;
  const showAll = (): void => unfold("laterWaits", ...waits.map(cardPart));
  const more = <Unfold what="everything waiting" hidden={hidden} unfold={showAll} />;
  return (
    <section className="waits" aria-label="Waiting on you">
      {shown.map((wait) => {
        const part = cardPart(wait, waits.indexOf(wait));
        return folded.includes(part) && !isBegun(wait) ? (
          <BriefCard key={wait.key} wait={wait} wraps={!folded.includes("waitText")}>
            {hidden > 0 ? more : <Unfold what="the whole card" hidden={0} unfold={() => unfold(part)} />}
          </BriefCard>
        ) : (
          <Card key={wait.key} wait={wait} folded={folded}>
            {hidden > 0 && more}
          </Card>
        );
      })}
    </section>
  );
}

function BriefCard({ wait, wraps, children }: { wait: WaitCard; wraps: boolean; children: ReactNode }): ReactNode {
  const { icon, heading, certainty, owner, brief, visit } = wait;
  return (
    <article className="card brief" data-certainty={certainty}>
      <div className={wraps ? "row wrapping" : "row"}>
        <Glyph icon={icon} />
        <Label hint={[heading, owner, brief].filter(Boolean).join(": ")} intent={visit}>
          {owner && <span className="owner">{owner}</span>} <span className="clipped">{brief}</span>
          {wait.stale && <AsOf since={wait.stale.since} />}
        </Label>
        {children}
      </div>
    </article>
  );
}

function Card({ wait, folded, children }: { wait: WaitCard; folded: Part[]; children: ReactNode }): ReactNode {
  return (
    <article className="card" data-certainty={wait.certainty}>
      <div className="row wrapping">
        <Glyph icon={wait.icon} />
        <h2 className="label">{wait.heading}</h2>
        <span className="aside">
          <Age since={wait.since} />
        </span>
        {children}
      </div>
      <Details wait={wait} wraps={!wait.isDialog || !folded.includes("waitText")} />
      {wait.notice && <p className="notice">{wait.notice}</p>}
      <Choices wait={wait} />
      {!folded.includes("answersOffer") && wait.offer && <AnswersOffer card={wait.key} text={wait.offer} />}
    </article>
  );
}

/** One card may show several dialogs in turn, and each is a new form. */
function Choices({ wait: { form, reply, actions } }: { wait: WaitCard }): ReactNode {
  if (form) return <Dialog key={form.dialog} form={form} others={buttonsOf(actions)} />;
  return reply ? <Reply key={reply.id} box={reply} others={buttonsOf(actions)} /> : <Buttons actions={actions} />;
}

/** Where height is short, each of a question's options gets one line, so that all of them are in sight. */
function Details({ wait, wraps }: { wait: WaitCard; wraps: boolean }): ReactNode {
  return (
    <>
      {wait.source && <p className="source">{wait.source}</p>}
      {wait.text.length > 0 && (
        <p className="prose">
          <Words phrase={wait.text} />
        </p>
      )}
      {wait.stale && (
        <p className="source">
          <AsOf since={wait.stale.since} /> · {wait.stale.cause}
        </p>
      )}
      {wait.code && <Command text={wait.code} />}
      {wait.lines.length > 0 && (
        <ul>
          {wait.lines.map((line, position) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a line has no identity but its place
            <li key={position} className={wraps ? "row wrapping line" : "row line"}>
              <Glyph icon={line.icon} />
              {wraps ? (
                <span className="label">
                  <Words phrase={line.text} />
                </span>
              ) : (
                <Label
                  hint={line.text.map((part) => (typeof part === "string" ? part : part.label)).join("")}
                  intent={null}
                />
              )}
              <span className="aside">
                <Links actions={line.actions} />
                {line.tag}
              </span>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
