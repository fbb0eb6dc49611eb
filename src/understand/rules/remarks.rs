//! What people say to an assistant that is no question: small talk, orders for devices, and requests for a person.

use std::sync::LazyLock;

use regex::Regex;

use super::phrases::Phrases;
use crate::english::words;
use crate::understand::Purpose;

static GREETING: Phrases = Phrases::new(&[
    r"^(?:hi|hello|hey|hiya|howdy|yo|good (?:morning|afternoon|evening|day))(?:,? (?:there|rungs|again|everyone))?$",
    r"^(?:how are (?:you|things)(?: doing)?(?: today)?|how is it going|what is up|are you (?:there|awake|listening|ok))$",
    r"^(?:nice|lovely|beautiful|terrible) (?:weather|day)(?: today)?(?:,? isn't it)?$",
    r"^(?:can you hear me|test|testing|ping|there|rungs)$",
]);
static THANKS: Phrases =
    Phrases::new(&[r"^(?:(?:great|many),? )?(?:thanks|thank you|cheers)(?:,? (?:a lot|so much|very much|rungs))?$"]);
static CLOSING: Phrases = Phrases::new(&[
    r"^(?:bye|goodbye|good ?night|see you(?: later)?|never ?mind|forget it|that's all|nothing|no thanks?(?: you)?)$",
    r"^(?:ok|okay|yes|yeah|yep|no|nope|sure|cool|nice|great|fine|wow|oops|sorry|lol|ha(?:ha)+|hmm+|um+|uh+|got it)$",
    r"^(?:that's|that is|that was) (?:so |very )?(?:great|good|nice|cool|funny|interesting|helpful|fine)$",
]);
static ABOUT_RUNGS: Phrases = Phrases::new(&[
    r"^(?:(?:who|what) are you|what is your name|what (?:can|do) you do|who made you|can you help(?: me)?)$",
    r"^are you (?:an? )?(?:robot|human|real|person|ai|alive)$",
]);
static HELP: Phrases = Phrases::new(&[r"^help(?:[ ,!]+(?:help|me|us))*$"]);
static SMALL_TALK: Phrases = Phrases::new(&[
    r"^(?:(?:can|could) you )?(?:tell|sing|read) (?:me |us )?(?:an? |another |something)(?:\w+ )?(?:joke|story|song|riddle)\b",
    r"^(?:what is your favou?rite \w+|do you (?:like|love) \w+(?: \w+)?|how old are you|i (?:love|hate|like) you)$",
    r"^(?:i'm|i am) (?:so )?(?:bored|tired|home|back|happy|sad|fine|good)$|^(?:you're|you are) (?:so |very |the )?\w+$",
    r"^(?:good (?:job|work)|well done|nice to meet you|have a (?:nice|good) \w+|happy birthday|merry christmas)$",
]);
static THE_CLOCK: Phrases =
    Phrases::new(&[r"^what (?:(?:time|day) is it|is (?:the|today's) (?:time|date))(?: (?:right )?now| today)?$"]);
static ORDER: Phrases = Phrases::new(&[
    r"^(?:turn|switch|shut) (?:on|off|up|down)\b|^(?:turn|switch) (?:\w+ ){1,5}(?:on|off|up|down)(?: to \w+(?: \w+)?)?$",
    r"^(?:set|start|cancel|stop|snooze) (?:an? |the |my )?(?:\w+ ){0,3}(?:timer|alarm|reminder)s?\b",
    r"^(?:set|change|raise|lower|increase|decrease) (?:the )?(?:\w+ ){0,2}(?:thermostat|temperature|heating|volume|brightness|lights?|lamp|fan)(?:$| (?:to|by)\b)",
    r"^(?:dim|brighten|lock|unlock|arm|disarm|mute|unmute|activate|deactivate|toggle|preheat) (?:the|my|all)\b",
    r"^(?:open|close|start|stop|run|pause) (?:the |my |all the )(?:\w+ ){0,2}(?:doors?|blinds|curtains|shades|gate|garage|windows?|vacuum|dishwasher|music|tv|sprinklers?)$",
    r"^play (?:some |the |my |a )?(?:\w+ ){0,2}(?:music|radio|songs?|playlist|podcast|jazz|news|something)\b|^play .* on spotify$",
    r"^make it (?:warmer|cooler|colder|brighter|darker|louder|quieter)\b|^(?:un)?lock (?:\w+ )?door$",
    r"^(?:stop|cancel|pause|resume|play|skip|mute|louder|quieter|shut up|(?:next|previous) (?:song|track)|volume \w+)$",
    r"^(?:\w+ ){0,2}lights? (?:on|off)$|^(?:is|are) (?:the|any) (?:\w+ ){0,2}(?:lights?|lamps?|tv|fan) (?:still )?(?:on|off)$",
    r"^(?:add|put) .* (?:to|on) (?:the|my|our) (?:\w+ )?(?:list|calendar)$|^remind me (?:to|at|in)\b|^remember to\b|^wake me\b",
    r"^(?:call|text|phone) (?:mum|mom|dad|grandma|grandpa|my \w+)$|^send an? (?:text|message|email)\b",
]);
/// Orders only as they stand: "can you play chess with three people" asks what is possible.
static BARE_ORDER: Phrases = Phrases::new(&[r"^play(?: \w+){1,6}$|^(?:order|buy) (?:more|some|a|an|me)\b"]);
static POLITENESS: Phrases = Phrases::new(&[r"^(?:can|could|would|will) you (?:please )?"]);

static REMARKS: [(&Phrases, &str); 7] = [
    (&HELP, "If anyone is in danger, call your emergency number now. Otherwise, ask me a question."),
    (&GREETING, "Hello. Ask me a question, and I'll look for a source that proves the answer."),
    (&THANKS, "You're welcome."),
    (&CLOSING, "All right."),
    (&ABOUT_RUNGS, "I'm Rungs, a program that answers questions from sources it can quote, or else asks a person."),
    (&SMALL_TALK, "I'm no good at chat, but I can look things up."),
    (&THE_CLOCK, "I look things up, and don't tell the time or the date."),
];

/// The longest small talk, in bytes. It spares a real question the work of matching.
const LONGEST_CHAT: usize = 60;

pub fn reply_to(text: &str) -> Option<(Purpose, &'static str)> {
    let is_order = BARE_ORDER.occur_in(text) || ORDER.occur_in(&POLITENESS.regex().replace(text, ""));
    if is_order && !text.contains(" how ") {
        return Some((Purpose::Command, "I only answer questions. I can't control devices, so nothing was done."));
    }
    let mut remarks = REMARKS.iter().filter(|_| text.len() <= LONGEST_CHAT);
    remarks.find(|(phrases, _)| phrases.occur_in(text)).map(|(_, remark)| (Purpose::Chat, *remark))
}

/// What follows "ask a person", which may be nothing.
pub fn after_request_for_person(text: &str) -> Option<&str> {
    static REQUEST: LazyLock<Regex> = LazyLock::new(|| {
        words::pattern(concat!(
            r"(?i-u)^(?:(?:can|could|would) (?:you|i) |i (?:want|need) to |let me )?(?:please )?(?:ask|(?:talk|speak) to) ",
            r"(?:an? (?:real )?(?:person|human|adult|grown-up)|someone|somebody|mum|mom|dad)\b[ ,:]*",
        ))
    });
    REQUEST.find(text).map(|request| &text[request.end()..])
}
