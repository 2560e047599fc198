import {
  createContext,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useContext,
  useLayoutEffect,
  useRef,
  useState,
} from "react";

const DELAY_MS = 600;
/** No event tells that an element was pushed aside by what React did not draw. */
const LOOK_EVERY_MS = 100;

const IsSteady = createContext(true);

export const useSteady = (): boolean => useContext(IsSteady);

function placeOf(element: HTMLElement | null): string {
  const box = element?.getBoundingClientRect();
  return box ? [box.x, box.y, box.width].map(Math.round).join() : "";
}

const isForTextBox = ({ target }: MouseEvent | KeyboardEvent): boolean => target instanceof HTMLTextAreaElement;

interface Props {
  /** Changes when other buttons take the place of those before. */
  showing?: unknown;
  children: ReactNode;
}

/** Takes no click or key until it has stood still for a moment: that one was meant for what was there before. */
export function Steady({ showing, children }: Props): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const [isSteady, setSteady] = useState(false);
  const isSteadyNow = useRef((): boolean => false);
  const wasSteadyAtPress = useRef(false);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a change of `showing` starts the delay again
  useLayoutEffect(() => {
    let place: string | null = null;
    let hasRested = false;
    let timer: number | undefined;
    const mark = (value: boolean): void => {
      hasRested = value;
      setSteady(value);
    };
    const look = (): boolean => {
      const now = placeOf(element.current);
      if (now === place) return hasRested;
      place = now;
      wasSteadyAtPress.current = false;
      mark(false);
      clearTimeout(timer);
      timer = window.setTimeout(() => mark(true), DELAY_MS);
      return false;
    };
    isSteadyNow.current = look;
    const interval = setInterval(look, LOOK_EVERY_MS);
    return () => {
      clearTimeout(timer);
      clearInterval(interval);
    };
  }, [showing]);

  // The paint that moves the buttons also disables them, or they would look ready while they refuse a click.
  useLayoutEffect(() => {
    isSteadyNow.current();
  });

  const refuse = (event: MouseEvent | KeyboardEvent): void => {
    event.preventDefault();
    event.stopPropagation();
  };
  const onPress = (): void => {
    wasSteadyAtPress.current = isSteadyNow.current();
  };
  const onClick = (event: MouseEvent): void => {
    const isByPointer = event.detail > 0;
    if (!isForTextBox(event) && (!isSteadyNow.current() || (isByPointer && !wasSteadyAtPress.current))) refuse(event);
  };
  const onKey = (event: KeyboardEvent): void => {
    const activates = (event.key === "Enter" || event.key === " ") && !isForTextBox(event);
    if (activates && (event.repeat || !isSteadyNow.current())) refuse(event);
  };

  return (
    <div
      className="form"
      ref={element}
      onPointerDownCapture={onPress}
      onClickCapture={onClick}
      onKeyDownCapture={onKey}
    >
      <IsSteady.Provider value={isSteady}>{children}</IsSteady.Provider>
    </div>
  );
}
