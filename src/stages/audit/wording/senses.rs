//! English words that say how figures compare.

use super::sentence::Sentence;
use proofpress_core::quantity::Direction;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sense {
    /// A verb or a noun of change: upwards, or not.
    Change(bool),
    /// A comparative: greater, or not.
    Size(bool),
    /// Faster, or not.
    Speed(bool),
    Alike,
    /// More than half, or not.
    Majority(bool),
}

const LONGEST: usize = 12;

#[rustfmt::skip]
pub fn of(word: &str) -> Option<Sense> {
    if let Some(direction) = Direction::of(word) {
        return Some(Sense::Change(direction == Direction::Up));
    }
    if let Some(direction) = Direction::of_comparative(word) {
        return Some(Sense::Size(direction == Direction::Up));
    }
    let mut buffer = [0; LONGEST];
    let lower = buffer.get_mut(..word.len())?;
    lower.copy_from_slice(word.as_bytes());
    lower.make_ascii_lowercase();
    Some(match &*lower {
        b"faster" | b"quicker" => Sense::Speed(true),
        b"slower" => Sense::Speed(false),
        b"dead" | b"tie" | b"tied" | b"neck" | b"par" | b"same" | b"equal" | b"equally" | b"identical" | b"unchanged"
        | b"level" | b"flat" | b"steady" | b"similar" | b"comparable" => Sense::Alike,
        b"majority" => Sense::Majority(true),
        b"minority" => Sense::Majority(false),
        _ => return None,
    })
}

/// The sense of a typed word, where its company gives it that sense and nothing answers for it.
pub fn at(sentence: &Sentence, at: usize) -> Option<Sense> {
    let (word, before) = (sentence.word(at), at.wrapping_sub(1));
    let sense = of(word).filter(|_| !sentence.tokens[at].is_vouched && !sentence.is_name(at))?;
    let ends_phrase = !sentence.is_word(at + 1) || sentence.is(at + 1, "as at with to from in for");
    let fits = match word {
        "dead" => sentence.is(at + 1, "heat"),
        "neck" => sentence.is(at + 1, "and"),
        "par" => sentence.is(before, "on a"),
        "equally" => true,
        "level" | "flat" | "steady" => {
            ends_phrase && sentence.is(before, "is are was were stayed remained held")
        }
        "up" | "down" | "above" | "below" => {
            let beside_figure =
                sentence.word(at + 1).is_empty() || sentence.word(before).is_empty();
            let is_particle = sentence.is(
                before,
                "made make makes making add adds set took takes picked signed shut broken broke",
            );
            !is_particle
                && !sentence.is(at + 1, "to")
                && (beside_figure
                    || (sentence.is(before, "is are was were") && sentence.is(at + 1, ", . at on"))
                    || sentence.is(
                        at + 1,
                        "from by the last about around roughly nearly almost",
                    ))
        }
        "longer" => !sentence.is(before, "no any"),
        _ => sense != Sense::Alike || ends_phrase,
    };
    fits.then_some(sense)
}

/// Whether a word makes a comparison that new figures could overturn.
pub fn compares(sentence: &Sentence, place: usize) -> bool {
    let (word, before) = (sentence.word(place), place.wrapping_sub(1));
    let than = (place + 1..place + 6).find(|&at| sentence.is(at, "than"));
    // "More than 40" rounds a figure, and compares nothing.
    let rounds = than == Some(place + 1) && sentence.word(place + 2).is_empty();
    let is_superlative =
        word.len() > 5 && word.ends_with("est") && !sentence.is(place, NOT_SUPERLATIVES);
    let names_itself = sentence
        .figures
        .iter()
        .any(|it| it.quantity.is_none() && !it.text.contains(char::is_numeric));
    match at(sentence, place) {
        _ if sentence.tokens[place].is_vouched => false,
        Some(Sense::Size(_)) if sentence.is(place, "more less") => than.is_some() && !rounds,
        Some(Sense::Size(_)) if sentence.is(place, "above below") => sentence.amounts().next().is_some(),
        Some(_) => true,
        None if is_superlative || sentence.is(place, "best worst leads wins winner") => !names_itself,
        None if word == "record" => sentence.is(before, "a new") && sentence.is(place + 1, "high low") || sentence.word(place + 1).is_empty(),
        None if sentence.is(place, "most least") => !sentence.is(before, "at") && !names_itself,
        None if word.ends_with("er") && than == Some(place + 1) => !sentence.is(place, "rather other"),
        None => sentence.is(place, "better worse beats beat outperforms outnumber trails overtook ahead behind doubled halved"),
    }
}

const NOT_SUPERLATIVES: &str = "interest forest request suggest protest harvest contest honest modest digest invest \
    arrest manifest midwest northwest southwest budapest latest earliest newest pretest attest ingest";
