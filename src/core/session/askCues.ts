/** Matches any of the phrases, as whole words. Each is a regular expression over lower-case text. */
const anyOf = (...phrases: string[]): RegExp => new RegExp(`(?<![\\w-])(?:${phrases.join("|")})(?![\\w-])`);

/** The start of a sentence or of a clause, where a verb is an order. */
const ORDER = "(?<=^|[:;,—–] |\\b(?:just|please|then|now|so) )";
const YOUR_WORD =
  "(?:approval|confirmation|decision|input|answers?|go-ahead|sign-off|call|reply|response|direction|guidance|instructions?|choice|permission|review|feedback|help|ok)";

/** The agent says that it has stopped. These count anywhere in the message. */
export const BLOCKED = anyOf(
  "^(?:(?:user|manual|your) )?(?:action|decision|input|approval)s? (?:needed|required)(?!:? (?:none|no))",
  `(?:waiting (?:on|for)|awaiting|await|wait for|blocked on|pending|needs?|requires?) (?:your|user|human) (?:\\w+ )?${YOUR_WORD}`,
  "(?:waiting|blocked) (?:on|for) you",
  "needs? (?:you to|(?:[\\w-]+ ){0,4}from you)",
  "(?:can't|cannot|unable to|won't) (?:proceed|continue|go on|go further|move forward) (?:without|until)",
  "before i (?:can )?(?:proceed|continue|go on|go further)",
);

/** The agent tells the user to answer or to act. These count near the end. */
export const REQUEST = anyOf(
  "please (?!note|see|be aware|let me know if|feel free)\\w+",
  `${ORDER}(?:tell me|let me know) (?:which|what|whether|how|where|when|once|who|your|the)`,
  `${ORDER}(?:reply|respond|answer|say|type|enter) (?:with|□|yes|go|y|the number|a number)`,
  `${ORDER}(?:pick|choose|select) (?:one|an?|which|from|your)`,
  `${ORDER}(?:confirm|approve) (?:and|or|to|that|the|this|which|whether|if|when)`,
  `${ORDER}(?:paste|send me|give me|show me|point me|share (?:the|your|it|that|what)|report back|ping me)`,
  `^(?:now )?try .{0,80}(?:again|first|now)`,
  "and (?:tell me|let me know|paste|report back)",
  "(?:once|when|after) you(?:'ve|'re| have)? .{0,120}(?:i'll|i will|i can|we can|we'll|let me know|tell me)",
  "(?:if|once) (?:this|that|it) (?:all )?(?:looks|sounds) (?:good|right)",
  "(?:your|you make the) (?:call|move|decision|choice)(?=[.:]| —| on|$)",
  "i(?:'ll| will) (?:wait|hold|pause) (?:for|until) you",
  "i need to know",
);

/** A question that sets alternatives before the user, even when it is worded as an offer. */
export const CHOICE = anyOf(
  "which",
  "or (?:would|do|should|shall|did|are) (?:you|i|we)",
  ", or (?!is (?:this|that)|anything|something|leave)\\w+",
);

/** The agent proposes to do something. */
export const PROPOSAL = anyOf(
  "want (?:me|us) to",
  "(?:would you |you'd )like (?:me|us) to",
  "(?:shall|should|can|may) (?:i|we)",
  "^(?:do you )?want (?:to|a|an|the|it|that|this|them)",
  "would you like (?:to|a|an)",
);

/** A proposal to get on with the work itself. */
export const GO_AHEAD = anyOf("proceed|go ahead|continue|keep going|implement|apply|start|begin|execute|move on");

/** A proposal to tidy up after the work, or to add to it. */
export const EXTRA = anyOf(
  "commit|push|(?:open|create|raise) (?:a|the) (?:draft )?(?:pr|pull request)|also|too|as well|anything else",
);

/** The message reports work as done. */
export const FINISHED = anyOf(
  "^(?:all )?(?:done|fixed|committed|pushed|merged|added|updated|created|implemented|removed|applied|shipped)",
  "i(?:'ve| have)? (?:fixed|committed|pushed|added|updated|created|implemented|removed|applied)",
  "(?:tests?|checks?|lint|build|ci) (?:\\w+ ){0,2}(?:pass|passes|passed|passing|green|clean)",
  "(?:is|are) (?:now )?(?:done|complete|fixed|addressed|resolved|merged|pushed|committed|live)",
  "^now|both green|all green",
);

/** Courtesies and conditions: the user is free not to answer. */
export const OPTIONAL = anyOf(
  "(?:anything|something|what) else (?:you|i|to|would|can|do|on|needed)",
  "^anything else|any (?:other|more|further) \\w+|any questions",
  "^if you(?:'d)? (?:want|like|prefer|need|ever)",
  "(?:no|nothing|not|don't|doesn't|won't|no longer) (?:\\w+ ){0,2}(?:needs?|needed|waiting|blocked|requires?)",
  "^optional(?:ly)?|feel free|(?:when|whenever) you(?:'re| are)? (?:want|ready|like)",
);

/** The agent will be woken by its own work. */
export const OWN_WAIT = anyOf(
  "(?:waiting|wait) (?:on|for) (?!you)\\w+",
  "in the background|still running|in flight",
  "i(?:'ll| will) (?:report|update you|let you know|check back|be notified)",
);
