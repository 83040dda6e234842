//! Whole numbers in English words.

pub const SMALL: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
pub const TENS: [&str; 8] = [
    "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety",
];
/// The short scale, from a thousand up.
pub const SCALES: [&str; 11] = [
    "thousand",
    "million",
    "billion",
    "trillion",
    "quadrillion",
    "quintillion",
    "sextillion",
    "septillion",
    "octillion",
    "nonillion",
    "decillion",
];

/// `None` beyond the last scale word.
pub fn english(number: i128) -> Option<String> {
    let words = unsigned(number.unsigned_abs())?;
    Some(if number < 0 {
        format!("minus {words}")
    } else {
        words
    })
}

fn unsigned(number: u128) -> Option<String> {
    let (head, rest, link) = match number {
        0..20 => return Some(SMALL[number as usize].into()),
        20..100 => (TENS[number as usize / 10 - 2].to_owned(), number % 10, "-"),
        100..1000 => (
            format!("{} hundred", SMALL[number as usize / 100]),
            number % 100,
            " and ",
        ),
        _ => {
            let scale = number.ilog10() / 3;
            let unit = 1000u128.pow(scale);
            let head = format!(
                "{} {}",
                unsigned(number / unit)?,
                SCALES.get(scale as usize - 1)?
            );
            (
                head,
                number % unit,
                if number % unit < 100 { " and " } else { " " },
            )
        }
    };
    Some(if rest == 0 {
        head
    } else {
        [&head, link, &unsigned(rest)?].concat()
    })
}
