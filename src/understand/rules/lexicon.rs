//! The words that a household uses about itself. Nouns are listed in the singular, and verbs in their plain form.

use crate::english::verbs;
use crate::english::words::{self, Lexicon, PREPOSITIONS};

/// After "the", each of these is the one in this house, or the one who comes to it.
pub static THINGS: Lexicon = Lexicon::new(
    "attic loft basement cellar garage shed garden yard backyard porch patio driveway hall hallway kitchen bathroom \
     bedroom pantry cupboard closet wardrobe drawer shelf nursery greenhouse mailbox letterbox gate fence gutter \
     chimney roof door window carpet curtain sofa couch mattress house flat apartment cabin caravan pool boiler \
     furnace heater heating radiator thermostat stopcock stoptap shutoff valve tap faucet mains meter fuse fusebox \
     breaker panel generator inverter battery charger cable extension socket outlet bulb lightbulb pump sump septic \
     tank softener filter sprinkler hose drain toilet shower sink alarm detector extinguisher camera doorbell router \
     modem wifi wi broadband printer laptop computer tablet ipad phone tv television remote fridge \
     refrigerator freezer oven stove cooker hob microwave dishwasher washer washing dryer kettle toaster blender \
     vacuum hoover iron grill barbecue bbq conditioner dehumidifier mower lawnmower lawn strimmer trimmer chainsaw \
     snowblower drill ladder stepladder toolbox tool hammer screwdriver spanner wrench pliers plunger shovel spade \
     rake broom mop bucket tape glue scissors stapler torch flashlight lantern candle matches lighter firewood \
     propane kit thermometer bandage plaster blanket towel sheet pillow suitcase tent decoration umbrella sunscreen \
     stamp key spare padlock car van truck bike bicycle trailer stroller pram tire tyre dog puppy cat kitten rabbit \
     hamster goldfish chickens pet leash litter kids baby twins groceries shopping laundry dishes leftovers bin \
     trash rubbish garbage recycling compost mail parcel package delivery manual receipt paperwork deeds plumber \
     electrician cleaner gardener builder mechanic babysitter sitter nanny landlord landlady neighbour neighbor vet \
     dentist doctor gp pediatrician paediatrician handyman guests password passcode pin combination insurance \
     warranty mortgage rent lease bill subscription passport appointment prescription medicine pills inhaler epipen \
     mot corkscrew opener scraper whisk colander grater saucepan cutlery apron napkin tablecloth coaster vase \
     duvet quilt bedding hanger dustpan duster detergent sponge toothpaste shampoo razor tweezers hairdryer crowbar \
     pickaxe hacksaw chisel sandpaper paintbrush screws nails bolts washers wheelbarrow secateurs shears hosepipe \
     tarp tarpaulin rope twine sandbag kindling headlamp adapter adaptor cord headphones earbuds binoculars \
     envelope notepad calculator sellotape wrapping backpack rucksack cooler thermos helmet sled wellies crate \
     crawlspace crawl manhole cistern hatch tuner sweep",
);

/// What is nobody else's business.
pub static PERSONAL: Lexicon = Lexicon::new(
    "password passcode pin login username account insurance policy warranty mortgage rent lease salary wages bank \
     savings loan debt pension passport licence license appointment prescription medication medicine meds pill dose \
     dosage inhaler epipen allergy allergic diagnosis blood pregnant asthma diabetes epilepsy chemotherapy chemo glucose therapy therapist dentist doctor gp vet teacher tutor homework \
     lesson practice recital birthday anniversary address email shoe bedtime flight booking reservation \
     subscription shift",
);

/// Said to be somebody's, each of these is a private matter too.
pub static BELONGINGS: Lexicon = Lexicon::new("phone mobile number party bike car room coat glasses keys");

/// Names that are also things: a headphone jack.
pub static ALSO_THINGS: Lexicon = Lexicon::new("jack bob carol lily martin");

pub static KIN: Lexicon = Lexicon::new(
    "mum mom mummy mommy dad daddy grandma grandpa granny grandad granddad gran nana nan auntie aunt uncle mother \
     father wife husband partner son daughter sister brother grandmother grandfather grandson granddaughter cousin \
     niece nephew boyfriend girlfriend",
);

/// Kin who are called so in place of a name.
static FORMS_OF_ADDRESS: Lexicon = Lexicon::new(
    "mum mom mummy mommy dad daddy grandma grandpa granny grandad granddad gran nana nan auntie aunt uncle",
);

/// "Our sun" and "my liver" are the same in every house.
pub static COMMON_TO_ALL: Lexicon = Lexicon::new(
    "sun moon planet solar galaxy universe earth atmosphere ocean species ancestor body bodies brain heart liver \
     kidney lung pancreas spleen appendix bladder thyroid star skin cell bone muscle stomach eye ear dna immune national nation country constitution government",
);

pub static PUBLIC_TITLES: Lexicon = Lexicon::new(
    "king queen prince princess saint st pope emperor empress tsar president sir lord lady general captain lake \
     san santa mount hurricane apostle prophet",
);

/// Names that are seldom an ordinary word, a place, or enough by themselves to name somebody famous.
pub static GIVEN_NAMES: Lexicon = Lexicon::new(
    "aaron abby abigail adam ahmed aiden aisha alan alex alfie ali alice alison amanda amelia amir amy ana andrea \
     andrew andy angela ann anna anne annie anthony archie arjun arthur ashley ava barbara becky bella ben benjamin \
     beth betty bob bobby brenda brian bruno caleb callum carl carla carlos carol caroline catherine charles charlie \
     chloe chris christine claire clara colin connor craig dan daniel danny dave david debbie deborah dennis diana \
     diane diego donna dorothy doug dylan ed eddie edward elena eli elijah eliza elizabeth ella ellen ellie emily \
     emma eric erin ethan eva evan evelyn evie fatima felix finn fiona fred freddie freya gabriel gary gemma george \
     gina gordon graham greg hannah hans harriet harry hassan heather helen henry hugo ian ines irene isaac isabel \
     isabella isla ivan jack jackie jacob jake james jamie jan jane janet jason jean jeff jen jennifer jenny jeremy \
     jess jessica jill jim jimmy jo joan joanna joe john johnny jon jonas jonathan jose joseph josh joshua juan judy \
     julia julie justin kai karen kate katie keith kelly ken kevin kim kyle lara larry laura lauren layla leah lena \
     leo leon liam lily linda lisa liz lizzie logan lola louis louise lucas lucy luis luke lydia maddie maggie mara \
     marco margaret maria marie marta martha martin mary mateo matt matthew maya meg megan mei melissa mia michael \
     michelle miguel mike mila milo mohammed molly nadia nancy naomi natalie nathan neil nick nicole nina noah nora \
     oliver olivia ollie omar oscar owen pablo pam patricia patrick paul paula pedro pete peter phil phoebe priya \
     rachel raj ravi rebecca richard rick rita rob robert roger ron rosa rosie ross ruth ryan sally sam samantha \
     samuel sandra sara sarah scott sean sharon simon sofia sophia sophie stella stephen steve steven susan tara ted \
     teresa tess theo thomas tim tina toby todd tom tommy tony tracy tyler vera vicky wendy william yuki yusuf zach \
     zara zoe",
);

static EVERYDAY: Lexicon = Lexicon::new(
    "not no yes any some all every each other another else more most enough still yet already again just only also \
     ever never too very so but then than here home away back out up down off next last first second new old usual \
     usually normally exactly please left right upstairs downstairs indoors outdoors front rear side main top bottom \
     big small little good favourite favorite own same whose one ones two three four five six ten half us mine ours \
     anyone anybody someone somebody everyone anything something everything we're we've don't didn't hasn't haven't \
     fi be go come get take give put keep leave bring buy sell pay owe cost spend order book cancel renew expire due \
     need want like love hate prefer use wear eat drink feed cook bake wash clean change replace service fix repair \
     install check test fill empty collect pick drop deliver arrive return start finish end open close shut lock \
     unlock turn switch set run work live stay sleep wake walk drive park store hide find look see watch read say \
     tell ask call ring text meet visit borrow lend send move paint plant water mow weigh fit hold charge plug \
     connect sign agree decide plan promise happen forget remember know locate vaccinate marry bear play think land \
     fly time day date week weekend month year hour minute morning afternoon evening night today tonight tomorrow \
     yesterday now often long late early soon ago monday tuesday wednesday thursday friday saturday sunday january \
     february march april may june july august september october november december spring summer autumn winter \
     christmas holiday vacation trip party wedding name number code size type kind sort brand make model serial \
     colour color age weight height tall heavy amount price money cash card pocket allowance limit level pressure \
     temperature setting schedule list note plate registration reading provider supplier company contract tax \
     council emergency contact guest office school class club gym team coach swimming piano football soccer dance \
     ballet meeting job boss friend family child children kid neighbourhood room bed desk table chair box bag wallet \
     purse glasses coat jacket boots hat gloves uniform clothes toy present gift photo document certificate paper \
     film movie song game network channel food breakfast lunch dinner supper tea coffee milk bread butter cheese egg \
     meat fish fruit vegetable nut peanut sugar salt flour rice pasta pizza cake snack treat recipe wine beer oil \
     fuel gas petrol diesel electric electricity power light air smoke fire hot cold wall floor ceiling stairs pipe \
     machine system unit control aid shot jab vaccination checkup haircut place spot internet mobile lid entrance \
     space stand tree board label maker ice snow jumper sewing well stop extra birth deed microchip living people \
     route safe",
);

pub fn lists(lexicon: &Lexicon, word: &str) -> bool {
    // "GPS" is not two doctors.
    lexicon.has(word) || word.len() > 3 && plain_forms(word).any(|form| lexicon.has(&form))
}

pub fn is_form_of_address(word: &str) -> bool {
    lists(&FORMS_OF_ADDRESS, word)
}

pub fn is_everyday(word: &str) -> bool {
    let is_listed = |word: &str| [&EVERYDAY, &THINGS, &PERSONAL, &KIN].into_iter().any(|lexicon| lexicon.has(word));
    let is_small_number = word.len() <= 2 && words::has_digit(word);
    let is_grammar = words::is_stop_word(word) || PREPOSITIONS.has(word);
    let mut forms = plain_forms(word).chain(plain_verbs(word));
    is_grammar || is_small_number || is_listed(word) || forms.any(|form| is_listed(&form))
}

/// What a plural might be the plural of.
fn plain_forms(word: &str) -> impl Iterator<Item = String> {
    without_endings(word, &[("s", ""), ("es", ""), ("ies", "y")])
}

fn plain_verbs(word: &str) -> impl Iterator<Item = String> {
    let regular = without_endings(word, &[("ed", ""), ("d", ""), ("ied", "y"), ("ing", ""), ("ing", "e")]);
    let undoubled = without_endings(word, &[("pped", "p"), ("pping", "p"), ("tting", "t"), ("nning", "n")]);
    regular.chain(undoubled).chain(verbs::irregular_base(word).map(str::to_owned))
}

fn without_endings(word: &str, endings: &'static [(&str, &str)]) -> impl Iterator<Item = String> {
    endings.iter().filter_map(move |(ending, plain)| Some(format!("{}{plain}", word.strip_suffix(ending)?)))
}
