import { type ReactNode, useEffect, useRef } from "react";
import { buttonsOf, FormButtons } from "./fields";
import { post } from "./host";
import { Steady } from "./Steady";

const CHOICES = buttonsOf([
  { label: "Turn on", intent: { kind: "settleAnswersOffer", isAccepted: true } },
  { label: "No thanks", intent: { kind: "settleAnswersOffer", isAccepted: false } },
]);

/** The offer is spent only by a card that had the room to show it. */
export function AnswersOffer({ card, text }: { card: string; text: string }): ReactNode {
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
