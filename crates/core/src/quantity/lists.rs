//! Every currency, scale word and unit that proofpress knows. Add a spelling here, and every reader has it.

use std::sync::OnceLock;

/// ISO 4217's codes.
const CODES: &str = "AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BOV BRL BSD BTN BWP \
    BYN BZD CAD CDF CHE CHF CHW CLF CLP CNY COP COU CRC CUC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL \
    GHS GIP GMD GNF GTQ GYD HKD HNL HRK HTG HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT \
    LAK LBP LKR LRD LSL LYD MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MXV MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB \
    PEN PGK PHP PKR PLN PYG QAR RON RSD RUB RWF SAR SBD SCR SDG SEK SGD SHP SLE SLL SOS SRD SSP STN SVC SYP SZL THB TJS \
    TMT TND TOP TRY TTD TWD TZS UAH UGX USD USN UYI UYU UYW UZS VED VES VND VUV WST XAF XAG XAU XCD XCG XDR XOF XPD XPF \
    XPT YER ZAR ZMW ZWG ZWL";
/// Codes that start names too, as in `COP26`, and so are currencies only when they stand apart from the digits.
const CODES_IN_NAMES: &str =
    "ALL AMD BAM BOB BSD CHE COP CRC CUP GEL MAD MOP PEN PHP RON SAR SCR SOS SSP SVC TOP TRY";

/// A code, and the other ways to write its currency. A bare `$` may be any of several.
#[rustfmt::skip]
const CURRENCIES: &[&str] = &[
    "USD US$ $", "CAD CA$ C$ $", "AUD AU$ A$ $", "NZD NZ$ $", "MXN MX$ $", "HKD HK$ $", "SGD S$ $", "TWD NT$ $", "ARS $", "CLP $",
    "COP $", "EUR €", "GBP £", "EGP E£", "JPY JP¥ ¥ ￥ 円", "CNY CN¥ RMB ¥ ￥ 元", "INR ₹ Rs Rs.", "PKR ₨ Rs Rs.", "KRW ₩", "BRL R$",
    "RUB ₽", "TRY ₺", "ILS ₪", "PLN zł", "CZK Kč", "HUF Ft", "CHF Fr.", "SEK kr kr.", "NOK kr kr.", "DKK kr kr.", "ISK kr kr.",
    "VND ₫", "UAH ₴", "NGN ₦", "PHP ₱", "THB ฿", "KZT ₸", "GEL ₾", "GHS ₵ GH₵", "CRC ₡", "PYG ₲", "MNT ₮", "LAK ₭", "AZN ₼",
    "AMD ֏", "BDT ৳", "KHR ៛", "AFN ؋", "IDR Rp",
];
/// Currencies in words, after the symbol that they stand for.
#[rustfmt::skip]
const CURRENCY_WORDS: &[&str] = &[
    "$|dollar|dollars", "US$|US dollars|U.S. dollars", "CA$|Canadian dollars", "AU$|Australian dollars", "€|euro|euros",
    "£|pounds sterling", "¥|yen", "CNY|yuan", "₹|rupee|rupees", "CHF|Swiss francs", "₽|roubles|rubles", "kr|kroner|kronor",
];

/// Words that multiply, with their powers of ten. The first of each is the one that we write.
#[rustfmt::skip]
pub const SCALES: &[(i8, &str)] = &[
    (2, "hundred|hundreds"),
    (3, "thousand|thousands|k|Tsd.|Tsd|tausend|milliers|千"),
    (4, "万"),
    (5, "lakh|lakhs"),
    (6, "million|millions|mn|Mn|mln|Mln|mio|Mio|Mio.|millionen|miljoen|miljoner|millioner|millón|millones|milione|milioni|milhão|milhões"),
    (7, "crore|crores"),
    (8, "億|亿"),
    (9, "billion|billions|bn|Bn|BN|bln|Bln|mrd|Mrd|Mrd.|mld|milliard|milliards|milliarde|milliarden|miljard|miljarder|milliarder|miliardo|miliardi|mil millones|bilhões"),
    (12, "trillion|trillions|tn|trn|billionen|billón|billones"),
    (15, "quadrillion"), (18, "quintillion"), (21, "sextillion"), (24, "septillion"), (27, "octillion"), (30, "nonillion"), (33, "decillion"),
];
/// These multiply money. Elsewhere they may be kelvin, metres, bytes or tonnes.
const LETTERS: &[(i8, &str)] = &[
    (3, "K"),
    (6, "m|M|MM|mm"),
    (7, "cr|Cr"),
    (9, "b|B"),
    (12, "t|T"),
];

const PERCENT: &[(i8, &str)] = &[
    (
        -2,
        "%|％|٪|percent|per cent|per-cent|pct|prozent|procent|pour cent|por ciento|por cento|per cento",
    ),
    (-3, "‰|per mille"),
];
const POINTS: &[(i8, &str)] = &[
    (
        -2,
        "percentage points|percentage point|percentage-point|pp|p.p.|prozentpunkte",
    ),
    (-4, "basis points|basis point"),
];

/// What is measured; a base unit; the power of ten of that base; and spellings. Common words such as `in` are left out.
#[rustfmt::skip]
const UNITS: &[(&str, &str, i8, &str)] = &[
    ("mass", "g", -6, "µg|μg|mcg|microgram|micrograms"), ("mass", "g", -3, "mg|milligram|milligrams"), ("mass", "g", 0, "g|gram|grams"),
    ("mass", "g", 3, "kg|kilogram|kilograms|kilo|kilos"), ("mass", "g", 6, "t|tonne|tonnes|metric tons"),
    ("mass", "ton", 0, "short tons|ton|tons"), ("mass", "lb", 0, "lb|lbs|pound|pounds"), ("mass", "oz", 0, "oz|ounce|ounces"),
    ("length", "m", -9, "nm"), ("length", "m", -6, "µm|μm"), ("length", "m", -3, "mm|millimetre|millimetres|millimeter|millimeters"),
    ("length", "m", -2, "cm|centimetre|centimetres|centimeter|centimeters"), ("length", "m", 0, "m|metre|metres|meter|meters"),
    ("length", "m", 3, "km|kilometre|kilometres|kilometer|kilometers"), ("length", "inch", 0, "inch|inches"),
    ("length", "ft", 0, "ft|foot|feet"), ("length", "yd", 0, "yd|yard|yards"), ("length", "mi", 0, "mi|mile|miles"),
    ("length", "nmi", 0, "nautical miles"),
    ("area", "m²", 0, "m²|m2|sq m|square metres|square meters"), ("area", "m²", 4, "ha|hectare|hectares"),
    ("area", "m²", 6, "km²|km2|sq km|sq. km|square km|square kilometres|square kilometers"), ("area", "acre", 0, "acre|acres"),
    ("area", "ft²", 0, "ft²|sq ft|square feet"), ("area", "mi²", 0, "mi²|sq mi|square miles"),
    ("volume", "l", -3, "ml|mL|millilitres|milliliters"), ("volume", "l", 0, "l|L|litre|litres|liter|liters"),
    ("volume", "l", 3, "m³|m3|cubic metres|cubic meters"), ("volume", "gal", 0, "gallon|gallons"), ("volume", "bbl", 0, "barrel|barrels"),
    ("speed", "km/h", 0, "km/h|kph|km per hour|km an hour|kilometres per hour|kilometres an hour|kilometers per hour"),
    ("speed", "mph", 0, "mph|miles per hour|miles an hour"), ("speed", "m/s", 0, "m/s|metres per second|meters per second"),
    ("speed", "kn", 0, "knots"),
    ("time", "s", -9, "ns|nanosecond|nanoseconds"), ("time", "s", -6, "µs|μs|us|microsecond|microseconds"),
    ("time", "s", -3, "ms|millisecond|milliseconds"), ("time", "s", 0, "s|sec|secs|second|seconds"),
    ("time", "min", 0, "min|mins|minute|minutes"), ("time", "h", 0, "h|hr|hrs|hour|hours"), ("time", "day", 0, "day|days"),
    ("time", "week", 0, "week|weeks"), ("time", "month", 0, "month|months"), ("time", "year", 0, "yr|yrs|year|years"),
    ("data", "B", 0, "B|byte|bytes"), ("data", "B", 3, "kB|KB|kilobyte|kilobytes"), ("data", "B", 6, "MB|megabyte|megabytes"),
    ("data", "B", 9, "GB|gigabyte|gigabytes"), ("data", "B", 12, "TB|terabyte|terabytes"),
    ("data", "KiB", 0, "KiB"), ("data", "MiB", 0, "MiB"), ("data", "GiB", 0, "GiB"),
    ("energy", "Wh", 0, "Wh"), ("energy", "Wh", 3, "kWh|kilowatt-hours|kilowatt hours"), ("energy", "Wh", 6, "MWh|megawatt-hours|megawatt hours"),
    ("energy", "Wh", 9, "GWh|gigawatt-hours|gigawatt hours"), ("energy", "Wh", 12, "TWh|terawatt-hours|terawatt hours"),
    ("energy", "kcal", 0, "kcal"), ("energy", "J", 3, "kJ"),
    ("energy", "W", -3, "mW"), ("energy", "W", 0, "W|watt|watts"), ("energy", "W", 3, "kW|kilowatt|kilowatts"),
    ("energy", "W", 6, "MW|megawatt|megawatts"), ("energy", "W", 9, "GW|gigawatt|gigawatts"),
    ("heat", "°C", 0, "°C|℃|degrees Celsius|degrees C"), ("heat", "°F", 0, "°F|℉|degrees Fahrenheit|degrees F"),
    ("era", "BC", 0, "BC|BCE"), ("era", "AD", 0, "AD|CE"),
    (MONEY, "GBP", 0, "pound|pounds"), (MONEY, "GBP", -2, "p|pence"),
    (MONEY, "USD", -2, "¢|cent|cents"), (MONEY, "EUR", -2, "cent|cents"),
];
pub const MONEY: &str = "money";

/// At the end of a column's name, as in `temp_min`, these are seldom units.
pub const NOT_SUFFIXES: &str = "min us mi ft ha pp yr hr day week month year hour minute second sec mn tn cr cent ton mile all top try";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Scale(i8),
    /// A scale if it follows money.
    Letter(i8),
    Percent(i8),
    Points(i8),
    /// With the symbol that it stands for.
    Currency(&'static str),
    Unit(Size),
}

/// A unit as a multiple of its base.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Size {
    pub measures: &'static str,
    pub base: &'static str,
    pub power: i8,
}

/// All that a spelling may mean, with the spelling as it is listed. Words of over three letters may be in any case.
pub fn meanings(spelling: &str) -> &'static [(&'static str, Meaning)] {
    let exact = |spelling: &str| {
        let all = table();
        let from = &all[all.partition_point(|(listed, _)| order(listed) < order(spelling))..];
        &from[..from
            .iter()
            .take_while(|(listed, _)| *listed == spelling)
            .count()]
    };
    match exact(spelling) {
        [] if spelling.len() > 3 && spelling.contains(|c: char| c.is_ascii_uppercase()) => {
            exact(&spelling.to_ascii_lowercase())
        }
        found => found,
    }
}

/// Whether this is a sign, such as `€` or `HK$`, a code, or an abbreviation such as `kr`.
pub fn is_currency(symbol: &str) -> bool {
    let mut sign = symbol
        .trim_start_matches(|c: char| c.is_ascii_uppercase())
        .chars();
    let is_sign = symbol.len() - sign.as_str().len() <= 3
        && sign.next().is_some_and(is_currency_sign)
        && sign.next().is_none();
    is_sign
        || (meanings(symbol).iter())
            .any(|(_, it)| matches!(it, Meaning::Currency(own) if *own == symbol))
}

/// Whether this currency may touch its digits.
pub(crate) fn may_touch(symbol: &str) -> bool {
    symbol.len() != 3 || !CODES_IN_NAMES.contains(symbol)
}

/// Unicode's class Sc, with all of the block that is kept for it.
pub fn is_currency_sign(c: char) -> bool {
    matches!(c, '$' | '¢'..='¥' | '\u{58F}' | '\u{60B}' | '\u{7FE}' | '\u{7FF}' | '\u{9F2}' | '\u{9F3}' | '\u{9FB}' | '\u{AF1}'
        | '\u{BF9}' | '\u{E3F}' | '\u{17DB}' | '\u{20A0}'..='\u{20CF}' | '\u{A838}' | '\u{FDFC}' | '\u{FE69}' | '\u{FF04}'
        | '\u{FFE0}' | '\u{FFE1}' | '\u{FFE5}' | '\u{FFE6}' | '\u{11FDD}'..='\u{11FE0}' | '\u{1E2FF}' | '\u{1ECB0}')
}

/// Whether this sign makes the number beside it money or a share.
pub fn is_amount_sign(c: char) -> bool {
    is_currency_sign(c) || is_share_sign(c)
}

pub fn is_share_sign(c: char) -> bool {
    matches!(c, '%' | '％' | '٪' | '‰')
}

/// The word that we write for a power of ten.
pub fn scale_word(power: i8) -> Option<&'static str> {
    let (_, spellings) = SCALES.iter().find(|(known, _)| *known == power)?;
    spellings.split('|').next().filter(|word| word.is_ascii())
}

/// Most spellings are told apart without comparing their letters.
fn order(spelling: &str) -> (usize, Option<u8>, &str) {
    (spelling.len(), spelling.bytes().next(), spelling)
}

/// In the [`order`] of their spellings, and then of the lists.
fn table() -> &'static [(&'static str, Meaning)] {
    static TABLE: OnceLock<Vec<(&str, Meaning)>> = OnceLock::new();
    TABLE.get_or_init(|| {
        let mut all: Vec<(&str, Meaning)> = Vec::new();
        let mut add = |spelling: &'static str, meaning| {
            all.insert(
                all.partition_point(|(listed, _)| order(listed) <= order(spelling)),
                (spelling, meaning),
            );
        };
        let kinds = [
            (SCALES, Meaning::Scale as fn(i8) -> Meaning),
            (LETTERS, Meaning::Letter),
            (PERCENT, Meaning::Percent),
            (POINTS, Meaning::Points),
        ];
        for (list, meaning) in kinds {
            for (power, spellings) in list {
                spellings
                    .split('|')
                    .for_each(|spelling| add(spelling, meaning(*power)));
            }
        }
        for line in CODES.split(' ').chain(CURRENCIES.iter().copied()) {
            let size = Size {
                measures: MONEY,
                base: &line[..3],
                power: 0,
            };
            for spelling in line.split(' ') {
                add(spelling, Meaning::Currency(spelling));
                add(spelling, Meaning::Unit(size));
            }
        }
        for (symbol, words) in CURRENCY_WORDS
            .iter()
            .filter_map(|line| line.split_once('|'))
        {
            words
                .split('|')
                .for_each(|word| add(word, Meaning::Currency(symbol)));
        }
        for &(measures, base, power, spellings) in UNITS {
            let size = Size {
                measures,
                base,
                power,
            };
            spellings
                .split('|')
                .for_each(|spelling| add(spelling, Meaning::Unit(size)));
        }
        all
    })
}
