//! The one short sentence that leads a claim's panel, and the steps that it leaves to a list.

use super::comparisons;
use super::speaker::{Speaker, Subject};
use super::steps::Step;

/// In letters. A longer sentence leaves its operands to the steps.
const SHORT: usize = 150;
/// A longer one than this explains nothing.
const LONGEST: usize = 300;
const MOST_STEPS: usize = 16;

/// Both are empty for a formula that is too long to put into words.
pub fn of(subject: &Subject, is_check: bool) -> (String, Vec<Step>) {
    let mut account = say(subject, is_check, false);
    let length = |(lead, _): &(String, Vec<Step>)| lead.chars().count();
    if length(&account) > SHORT {
        let brief = say(subject, is_check, true);
        // Steps are worth a reader's while only if they take much of the sentence away.
        if (1..length(&account) * 2 / 3).contains(&length(&brief)) {
            account = brief;
        }
    }
    if length(&account) > LONGEST {
        Default::default()
    } else {
        account
    }
}

fn say(subject: &Subject, is_check: bool, brief: bool) -> (String, Vec<Step>) {
    let (mut speaker, whole, words) = (
        Speaker::new(subject, brief),
        &subject.formula.expression,
        subject.words,
    );
    let tests = comparisons::parts(whole);
    let lead = if !is_check {
        words.sentence(&speaker.noun(whole).text)
    } else if brief && tests.len() > 1 {
        // A list of tests is easier to read than their operands' numbers.
        speaker.brief = false;
        let tests = tests.iter().map(|test| Step {
            words: words.sentence(&speaker.statement(test)),
            ..Step::default()
        });
        let tests = Vec::from_iter(tests);
        speaker.steps.splice(..0, tests);
        words.say("tested.all", &[])
    } else {
        words.say("tested", &[("a", &speaker.statement(whole))])
    };
    match speaker.gave_up() || speaker.steps.len() > MOST_STEPS {
        true => Default::default(),
        false => (lead, speaker.steps),
    }
}
