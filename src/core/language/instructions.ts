// How a plan words what is to be run or checked.

/** What may stand before a command that is the point of its item: `Run`, or a label such as `Types pass:`. */
const LEAD = /^(?:\[.\] )?(?:[^`:]{1,60}:\**\s)?(?:(?:re-?)?run(?:ning)?:?\s)?$/i;
const MANUAL_GROUP = /^\W*(?:manual|human|visual)/i;
const GROUP = /^(?:automat|manual)\w*(?: \w+)?:?$|^(?:\S+ ){0,2}\S+:$/i;
const BY_HAND = /\b(?:manual(?:ly)?|by hand|visual(?:ly)?|browser|click|open|navigate)\b/i;

const FORBIDS = /^\W*(?:do not|don't|never)\b/i;
/** The exit status of a program that is no check does not say that it printed the right thing. */
const EXPECTS_OUTPUT = /\b(?:return|print|show|output|respond|list|contain|display)s?\b/i;
/** `Run npm test`, with no code span and no sentence after it. */
const BARE_COMMAND = /(?<=^(?:\[.\] )?run )\w+ (?:run )?(?:test|lint|build|check|typecheck|clippy|vet)[\w:]*(?=\.?$)/i;

export const leadsToCommand = (text: string): boolean => LEAD.test(text);

export const namesManualGroup = (text: string): boolean => MANUAL_GROUP.test(text);

export const namesGroup = (text: string): boolean => GROUP.test(text);

export const isDoneByHand = (text: string): boolean => BY_HAND.test(text);

export const forbids = (text: string): boolean => FORBIDS.test(text);

export const expectsOutput = (text: string): boolean => EXPECTS_OUTPUT.test(text);

export const withCommandAsCode = (text: string): string => text.replace(BARE_COMMAND, "`$&`");
