//! Units of measure: what they are called, how they are abbreviated, and how large they are.

use super::tokens::Cursor;

/// The powers of length, mass, time, current, temperature and data, and then of each currency.
pub type Dimension = [i8; 9];

const fn physical(length: i8, mass: i8, time: i8, current: i8) -> Dimension {
    [length, mass, time, current, 0, 0, 0, 0, 0]
}

const fn only(place: usize) -> Dimension {
    let mut dimension = NONE;
    dimension[place] = 1;
    dimension
}

pub const NONE: Dimension = [0; 9];
pub const LENGTH: Dimension = physical(1, 0, 0, 0);
pub const AREA: Dimension = physical(2, 0, 0, 0);
pub const VOLUME: Dimension = physical(3, 0, 0, 0);
pub const MASS: Dimension = physical(0, 1, 0, 0);
pub const TIME: Dimension = physical(0, 0, 1, 0);
pub const SPEED: Dimension = physical(1, 0, -1, 0);
pub const VOLTAGE: Dimension = physical(2, 1, -3, -1);
pub const TEMPERATURE: Dimension = only(4);
const PRESSURE: Dimension = physical(-1, 1, -2, 0);
const ENERGY: Dimension = physical(2, 1, -2, 0);
const POWER: Dimension = physical(2, 1, -3, 0);
const CURRENT: Dimension = physical(0, 0, 0, 1);
const CHARGE: Dimension = physical(0, 0, 1, 1);
const RESISTANCE: Dimension = physical(2, 1, -3, -2);
const FREQUENCY: Dimension = physical(0, 0, -1, 0);
const DATA: Dimension = only(5);
const CURRENCIES: [Dimension; 3] = [only(6), only(7), only(8)];

#[derive(Debug, PartialEq)]
pub struct Unit {
    /// Its singular, its plural, and whatever else it is called in a question, with bars between.
    names: &'static str,
    /// How sources abbreviate it. A dose's unit has none here, since a dose is spoken just as it is written.
    symbols: &'static str,
    pub dimension: Dimension,
    /// In SI units.
    pub size: f64,
}

const fn unit(names: &'static str, symbols: &'static str, dimension: Dimension, size: f64) -> Unit {
    Unit { names, symbols, dimension, size }
}

const INCH: f64 = 0.0254;
const FOOT: f64 = 12.0 * INCH;
const MILE: f64 = 5280.0 * FOOT;
const POUND: f64 = 0.453_592_37;
const GALLON: f64 = 231.0 * INCH * INCH * INCH;
const IMPERIAL_GALLON: f64 = 4.546_09e-3;
const HOUR: f64 = 3600.0;
const DAY: f64 = 24.0 * HOUR;
const YEAR: f64 = 365.0 * DAY;

/// The first of each dimension is the one for a result that suggests no other.
#[rustfmt::skip]
static UNITS: &[Unit] = &[
    unit("percent|percent|per cent|%|percentage|a percentage|a percent", "%", NONE, 0.01),
    unit("metre|metres|meter|meters|m", "m", LENGTH, 1.0),
    unit("millimetre|millimetres|millimeter|millimeters|mm", "mm", LENGTH, 1e-3),
    unit("centimetre|centimetres|centimeter|centimeters|cm|cms", "cm", LENGTH, 1e-2),
    unit("kilometre|kilometres|kilometer|kilometers|km|kms", "km", LENGTH, 1e3),
    unit("inch|inches|\"", "in", LENGTH, INCH),
    unit("foot|feet|ft|'", "ft", LENGTH, FOOT),
    unit("yard|yards|yd|yds", "yd", LENGTH, 3.0 * FOOT),
    unit("mile|miles|mi", "mi", LENGTH, MILE),
    unit("nautical mile|nautical miles|nmi", "nmi", LENGTH, 1852.0),
    unit("square metre|square metres|square meter|square meters|sq m|m2", "m2|m²|sq m", AREA, 1.0),
    unit("square centimetre|square centimetres|square centimeter|square centimeters", "cm2|cm²", AREA, 1e-4),
    unit("square kilometre|square kilometres|square kilometer|square kilometers|sq km|km2", "km2|km²|sq km", AREA, 1e6),
    unit("square inch|square inches|sq in", "sq in", AREA, INCH * INCH),
    unit("square foot|square feet|sq ft", "sq ft|ft2|ft²", AREA, FOOT * FOOT),
    unit("square yard|square yards|sq yd", "sq yd", AREA, 9.0 * FOOT * FOOT),
    unit("square mile|square miles|sq mi", "sq mi|mi2|mi²", AREA, MILE * MILE),
    unit("acre|acres", "", AREA, MILE * MILE / 640.0),
    unit("hectare|hectares|ha", "ha", AREA, 1e4),
    unit("litre|litres|liter|liters|l", "L|l", VOLUME, 1e-3),
    unit("millilitre|millilitres|milliliter|milliliters|ml|mls|cc", "", VOLUME, 1e-6),
    unit("cubic metre|cubic metres|cubic meter|cubic meters|m3", "m3|m³", VOLUME, 1.0),
    unit("cubic kilometre|cubic kilometres|cubic kilometer|cubic kilometers|km3", "km3|km³", VOLUME, 1e9),
    unit("cubic foot|cubic feet|cu ft", "cu ft", VOLUME, FOOT * FOOT * FOOT),
    unit("cubic yard|cubic yards|cu yd", "cu yd", VOLUME, 27.0 * FOOT * FOOT * FOOT),
    unit("teaspoon|teaspoons|tsp|tsps", "tsp", VOLUME, GALLON / 768.0),
    unit("tablespoon|tablespoons|tbsp|tbsps", "tbsp|Tbsp", VOLUME, GALLON / 256.0),
    unit("fluid ounce|fluid ounces|fl oz|floz", "fl oz", VOLUME, GALLON / 128.0),
    unit("cup|cups|us cup|us cups", "", VOLUME, GALLON / 16.0),
    unit("pint|pints|us pint|us pints", "", VOLUME, GALLON / 8.0),
    unit("quart|quarts|us quart|us quarts|qt", "qt", VOLUME, GALLON / 4.0),
    unit("gallon|gallons|us gallon|us gallons|gal", "gal", VOLUME, GALLON),
    unit("imperial pint|imperial pints|uk pint|uk pints|british pint|british pints", "", VOLUME, IMPERIAL_GALLON / 8.0),
    unit("imperial gallon|imperial gallons|uk gallon|uk gallons|british gallon", "imp gal", VOLUME, IMPERIAL_GALLON),
    unit("kilogram|kilograms|kilo|kilos|kg|kgs", "kg", MASS, 1.0),
    unit("microgram|micrograms|mcg|µg", "", MASS, 1e-9),
    unit("milligram|milligrams|mg", "", MASS, 1e-6),
    unit("gram|grams|g", "", MASS, 1e-3),
    unit("ounce|ounces|oz", "oz", MASS, POUND / 16.0),
    unit("pound|pounds|lb|lbs", "lb|lbs", MASS, POUND),
    unit("stone|stone|stones", "", MASS, 14.0 * POUND),
    unit("tonne|tonnes|metric ton|metric tons", "", MASS, 1e3),
    unit("hour|hours|hr|hrs|h", "h|hr|hrs", TIME, HOUR),
    unit("millisecond|milliseconds|ms", "ms", TIME, 1e-3),
    unit("second|seconds|sec|secs", "sec", TIME, 1.0),
    unit("minute|minutes|min|mins", "min|mins", TIME, 60.0),
    unit("day|days", "", TIME, DAY),
    unit("week|weeks", "", TIME, 7.0 * DAY),
    unit("fortnight|fortnights", "", TIME, 14.0 * DAY),
    unit("month|months", "", TIME, YEAR / 12.0),
    unit("year|years", "", TIME, YEAR),
    unit("decade|decades", "", TIME, 10.0 * YEAR),
    unit("century|centuries", "", TIME, 100.0 * YEAR),
    unit("kilometre per hour|kilometres per hour|kilometers per hour|kilometres an hour|kilometers an hour|km per hour|km an hour|km/h|kph|kmh",
         "km/h|kph", SPEED, 1e3 / HOUR),
    unit("mile per hour|miles per hour|miles an hour|mile an hour|mph", "mph", SPEED, MILE / HOUR),
    unit("metre per second|metres per second|meters per second|meter per second|m/s", "m/s", SPEED, 1.0),
    unit("kilometre per second|kilometres per second|kilometers per second|km/s", "km/s", SPEED, 1e3),
    unit("foot per second|feet per second|ft/s", "ft/s", SPEED, FOOT),
    unit("knot|knots", "kn", SPEED, 1852.0 / HOUR),
    unit("degree Celsius|degrees Celsius|degree celsius|degrees celsius|degrees centigrade|degrees c|celsius|centigrade|° c|c",
         "°C|° C|℃", TEMPERATURE, 1.0),
    unit("degree Fahrenheit|degrees Fahrenheit|degree fahrenheit|degrees fahrenheit|degrees f|fahrenheit|° f|f",
         "°F|° F|℉", TEMPERATURE, 5.0 / 9.0),
    unit("kelvin|kelvin|kelvins|degrees kelvin", "", TEMPERATURE, 1.0),
    unit("degree|degrees|°", "°", TEMPERATURE, f64::NAN),
    unit("bar|bar|bars", "", PRESSURE, 1e5),
    unit("psi|psi|pounds per square inch", "", PRESSURE, POUND * 9.806_65 / (INCH * INCH)),
    unit("kilopascal|kilopascals|kpa", "kPa", PRESSURE, 1e3),
    unit("kilowatt hour|kilowatt hours|kwh", "kWh", ENERGY, 1e3 * HOUR),
    unit("watt hour|watt hours|wh", "Wh", ENERGY, HOUR),
    unit("joule|joules", "", ENERGY, 1.0),
    unit("kilojoule|kilojoules|kj", "kJ", ENERGY, 1e3),
    unit("kilocalorie|kilocalories|kcal", "kcal", ENERGY, 4184.0),
    unit("watt|watts|w", "W", POWER, 1.0),
    unit("kilowatt|kilowatts|kw", "kW", POWER, 1e3),
    unit("megawatt|megawatts", "MW", POWER, 1e6),
    unit("horsepower|horsepower|hp", "hp", POWER, 550.0 * FOOT * POUND * 9.806_65),
    unit("volt|volts|v", "V", VOLTAGE, 1.0),
    unit("kilovolt|kilovolts|kv", "kV", VOLTAGE, 1e3),
    unit("amp|amps|ampere|amperes", "A", CURRENT, 1.0),
    unit("milliamp|milliamps|ma", "mA", CURRENT, 1e-3),
    unit("amp hour|amp hours|ah", "Ah", CHARGE, HOUR),
    unit("milliamp hour|milliamp hours|mah", "mAh", CHARGE, 1e-3 * HOUR),
    unit("ohm|ohms", "Ω", RESISTANCE, 1.0),
    unit("hertz|hertz|hz", "Hz", FREQUENCY, 1.0),
    unit("kilohertz|kilohertz|khz", "kHz", FREQUENCY, 1e3),
    unit("megahertz|megahertz|mhz", "MHz", FREQUENCY, 1e6),
    unit("gigahertz|gigahertz|ghz", "GHz", FREQUENCY, 1e9),
    unit("byte|bytes", "", DATA, 8.0),
    unit("bit|bits", "", DATA, 1.0),
    unit("dollar|dollars|bucks|$", "", CURRENCIES[0], 1.0),
    unit("cent|cents", "", CURRENCIES[0], 0.01),
    unit("pound|pounds|quid|£", "", CURRENCIES[1], 1.0),
    unit("penny|pence", "", CURRENCIES[1], 0.01),
    unit("euro|euros|€", "", CURRENCIES[2], 1.0),
];

impl Unit {
    pub fn read(words: &mut Cursor<'_>) -> Option<&'static Self> {
        words.longest(UNITS.iter().map(|unit| (unit.names, unit)))
    }

    /// For names that are written in the source.
    pub fn named(name: &str) -> &'static Self {
        UNITS.iter().find(|unit| unit.is(name)).expect("the unit is listed")
    }

    /// The unit of this very size if there is one, or else the usual one for the dimension.
    pub fn fitting(dimension: Dimension, size: f64) -> Option<&'static Self> {
        let mut alike = UNITS.iter().filter(|unit| unit.dimension == dimension);
        alike.clone().find(|unit| super::numbers::is_same(unit.size, size)).or_else(|| alike.next())
    }

    /// Each abbreviation that sources use, with its unit.
    pub fn symbols() -> impl Iterator<Item = (&'static str, &'static Self)> {
        let listed = UNITS.iter().flat_map(|unit| unit.symbols.split('|').map(move |symbol| (symbol, unit)));
        listed.filter(|(symbol, _)| !symbol.is_empty())
    }

    pub fn is(&self, singular: &str) -> bool {
        self.name(false) == singular
    }

    pub fn name(&self, is_plural: bool) -> &'static str {
        self.names.split('|').nth(usize::from(is_plural)).unwrap_or_default()
    }

    /// The temperature that absolute zero has on this scale, without its sign. Other units start from nought.
    pub fn offset(&self) -> f64 {
        match self.name(false) {
            "degree Celsius" => 273.15,
            "degree Fahrenheit" => 459.67,
            _ => 0.0,
        }
    }

    pub fn is_money(&self) -> bool {
        CURRENCIES.contains(&self.dimension)
    }

    /// Spoons, cups, pints and gallons, which are larger in Britain.
    pub fn is_us_measure(&self) -> bool {
        ["teaspoon", "tablespoon", "fluid ounce", "cup", "pint", "quart", "gallon"].contains(&self.name(false))
    }

    /// Months and years, which have no fixed number of days.
    pub fn follows_the_calendar(&self) -> bool {
        self.dimension == TIME && self.size >= YEAR / 12.0
    }

    /// The unit in which a remainder is given, as inches are in "five foot ten".
    pub fn subdivision(&self) -> Option<&'static Self> {
        let pairs =
            [("foot", "inch"), ("stone", "pound"), ("pound", "ounce"), ("hour", "minute"), ("minute", "second")];
        pairs.iter().find(|(larger, _)| self.is(larger) && !self.is_money()).map(|(_, smaller)| Self::named(smaller))
    }
}
