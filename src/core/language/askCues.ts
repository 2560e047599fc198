// The cues are English. In another language, only a question mark counts.

/** Matches any of the phrases as whole words. Each is a pattern over a sentence's `words`, where □ is a quotation. */
const anyOf = (...phrases: string[]): RegExp => new RegExp(`(?<![\\w-])(?:${phrases.join("|")})(?![\\w-])`);

/** The start of a sentence or of a clause, where a verb is an order. */
const ORDER = "(?<=^|[:;,—–-] |\\b(?:just|then) )";
const YOUR_WORD =
  "(?:approval|confirmation|decision|input|answers?|go-ahead|green light|sign-off|call|reply|response|direction|guidance|instructions?|choice|permission|review|feedback|help|ok)";

/** The agent says that it has stopped. */
export const BLOCKED = anyOf(
  "^\\W*(?:(?:user|manual|your) )?(?:action|decision|input|approval)s? (?:needed|required)(?!:? (?:none|no)\\b)",
  `(?:(?:waiting|blocked|standing by) (?:on|for)|awaiting|pending|need) your (?:\\w+ )?${YOUR_WORD}`,
  "^\\W*needs input(?=:(?! (?:none|no)\\b))",
  "(?:waiting|blocked) (?:on|for) you",
  "need (?:you to|(?:[\\w-]+ ){0,4}from you)",
  "(?:i|we) (?:can't|cannot|won't) (?:proceed|continue|go on|go further|move forward) (?:without|until)",
  "before i (?:can )?(?:proceed|continue|go on|go further)",
  "(?:questions?|decisions?) for you",
);

/** The agent tells the user to answer or to act. */
export const REQUEST = anyOf(
  "please (?!note|see|be aware|let me know if)\\w+",
  `${ORDER}(?:tell me|let me know) (?:which|what|whether|how|where|when|once|who|your|the)`,
  `${ORDER}(?:reply|respond|answer|say|type) (?:with|□|yes|go|the number)`,
  `${ORDER}(?:pick|choose|select) (?:one|an option|a number|a letter|which|your)`,
  `${ORDER}(?:confirm|approve) (?:and|or|to|which)`,
  `${ORDER}(?:paste (?:the|it|that|your)|(?:send|give|show|point|ping) me|share (?:the|your|what))`,
  "^(?:now )?(?:try|retry) .{0,80}(?:again|first)",
  "(?:and|then) (?:tell me|let me know (?!if)\\w+|paste (?:the output|what))",
  "(?:once|when|after|if you can|if) you(?:'ve|'re| have)? (?:\\w+ )?(?:confirm|approve|share|paste|send|tell|give|provide|decide|pick)\\w* .{0,120}i(?:'ll| will| can)",
  "(?:once|after) you(?:'ve|'re| have)? .{0,120}(?:i'll|i will|i can|we can|we'll|let me know)",
  "(?:if|once) (?:this|that|it) (?:all )?(?:looks|sounds) (?:good|right)",
  "(?:if|whether) you.{0,80} before (?:i|we)",
  "^(?:it's |that's )?your (?:call|move|decision|choice)",
  "i(?:'ll| will) (?:wait|hold|pause|hold off) (?:for|until) your?",
  "i need to know|you(?:'ll| will) need to (?:\\w+ ){1,8}(?:yourself|manually|first)",
  `${ORDER}run .{0,80}(?:yourself|with the □ prefix)`,
  "ready for your (?:approval|decision|sign-off)",
);

/** The agent offers to do something. */
export const OFFER = anyOf(
  "(?:want|like|need) (?:me|us) to",
  "^want|^do you want (?:to|a|an|the|it|that|this|them)",
  "would you like (?:to|a|an)|would (?:it|that) (?:help|be useful)",
);

/** The agent asks for leave to do something. */
export const LEAVE = anyOf("(?:shall|should|can|may) (?:i|we)", "^(?:ready|ok|okay|good) to", "^(?:commit|push)");

/** Alternatives are set before the user. */
export const CHOICE = anyOf(
  "which (?:one|of|option|approach|way|do|would|should)|instead",
  "or (?:would|do|should|shall|did|are) (?:you|i|we)",
  "(?<=, )or (?!is|anything|something|leave|keep|hold|wait|stop)\\w+",
);

/** What is proposed is the work itself. */
export const GO_AHEAD = anyOf(
  "proceed|go ahead(?! and)|continue|carry on|keep going|implement|apply|start|begin|execute|move on",
);

/** What is proposed is to wrap the work up, or to look on. */
export const WRAP_UP = anyOf(
  "commit|push|(?:open|create|raise|file) (?:a|an|the) (?:draft |follow-up |github )?(?:pr|pull request|issue|ticket)",
  "watch|monitor|explain|elaborate|walk (?:you )?through|summari[sz]e|show you|go deeper",
);

/** What is proposed is left open. */
export const UNSPECIFIED = anyOf("(?:to|with) (?:\\w+ ){0,3}(?:anything|something)(?! like)");

/** What is proposed comes on top of the work. */
export const EXTRA = anyOf("also|too|as well|(?:do|apply|make|add) the same|while (?:i'm|we're) (?:at it|here)");

/** The message reports work as done. */
export const FINISHED = anyOf(
  "^\\W*(?:all )?(?:done|fixed|committed|pushed|merged|added|updated|created|implemented|removed|applied|shipped)",
  "i(?:'ve| have)? (?:fixed|committed|pushed|added|updated|created|implemented|removed|applied)",
  "(?:tests?|checks?|lint|build|ci) (?:\\w+ ){0,2}(?:pass|passes|passed|passing|green|clean)",
  "(?:is|are) (?:now )?(?:done|complete|fixed|addressed|resolved|merged|pushed|committed|live)",
  "^now|(?:both|all) (?:green|pass)|ready (?:to|for) (?:merge|commit|ship|review|you to)",
  "^(?:[\\w#□-]+ ){1,2}(?:created|opened|resolved|fixed|updated|committed|pushed|merged|complete)(?= ?[.:!—–])",
);

/** Courtesies, asides and denials: the user is free not to answer. */
export const OPTIONAL = anyOf(
  "^(?:is there |need )?anything else|^any (?:other |more |further )?questions",
  "^if you(?:'d)? (?:want|like|prefer|need|ever)",
  "^(?:no|nothing|i don't|i no longer) (?:\\w+ ){0,3}(?:needs?|needed|waiting|blocked|required|questions|decisions)",
  "(?:want|like) (?:me|us) to .{0,200}(?:meanwhile|in the meantime|while (?:we|you|i) wait)",
  "^(?:meanwhile|in the meantime|while (?:we|you|i) wait),? .{0,20}(?:want|like) (?:me|us) to",
  "what (?:would you|you'd|you would) like (?:me )?to (?:do|work on|tackle) next",
  "^optional(?:ly)?|feel free|whenever you|when you are|let me know when (?:to|you want|you'd like)",
  "^(?:\\(.*|[^(]*)\\)$",
);

/** A question that lays alternatives before the user, wherever it stands. */
export const EITHER_OR = anyOf(
  "(?:(?:shall|should) (?:i|we)|(?:do|would) you|want (?:me|us) to) .{1,200} or",
  "^should .{1,200} or|^[\\w□.-]+ or [\\w□.-]+(?=\\?$)",
  "(?:which .{0,80}|^how )(?:(?:shall|should) (?:i|we)|(?:do|would) you)",
);

/** The agent has made the choice itself. */
export const DECIDED = anyOf("(?:i|we)(?:'ve| have)? (?:went with|gone with|chose|chosen|picked|decided|settled on)");

/** How the agent starts to answer a question of its own. */
export const OWN_ANSWER = /^(?:yes|no|nope|not quite|not really)(?:[.,]| [—–-])|^because\b/;
