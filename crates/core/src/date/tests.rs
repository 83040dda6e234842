//! Spellings and what they mean.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::*;

fn date(text: &str) -> Date {
    Date::read(text).unwrap_or_else(|| panic!("`{text}` is no date"))
}

#[test]
fn every_spelling_gives_the_date_that_iso_8601_writes() {
    #[rustfmt::skip]
    let spellings: [(&str, &[&str]); 10] = [
        ("2024", &[" 2024 "]),
        ("2024-Q3", &["2024Q3", "Q3 2024", "3Q2024", "2024 q3", "3rd quarter 2024", "third quarter of 2024"]),
        ("2024-03", &["2024M03", "Mar 2024", "2024 March", "MÄRZ 2024", "03/2024", "2024/3", "marzo de 2024", "2024年3月"]),
        ("2024-03-14", &[
            "2024/3/14", "14 Mar 2024", "March 14th, 2024", "Thursday, 14 March 2024", "14. März 2024", "14.03.2024", "3/14/2024",
            "14MAR2024", "14 de marzo de 2024", "2024年3月14日",
        ]),
        ("2024-03-14T21:30:00", &["2024-03-14 21:30", "14 Mar 2024 at 9:30 PM", "2024-03-14 21:30 CET"]),
        ("2024-03-14T00:05:00Z", &["2024-03-14 12:05 am UTC", "2024-03-14t00:05:00.000z", "2024-03-14 00:05 +00"]),
        ("2024-03-14T09:30:00.25-05:30", &["2024-03-14 09:30:00.250 -0530", "2024-03-14T09:30:00.25-05:30[Some/Place]"]),
        ("2025-01-01T00:00:00", &["2024-12-31 24:00"]),
        ("2024-04-04", &["04/04/2024"]),
        ("-000044-03-15", &[]),
    ];
    for (iso, others) in spellings {
        assert_eq!(date(iso).to_string(), iso);
        for other in others {
            assert_eq!(date(other).to_string(), iso, "{other}");
        }
    }
}

#[test]
fn what_has_no_one_meaning_is_not_read() {
    #[rustfmt::skip]
    let resembling = [
        "03/04/2024", "14/03/24", "31 April 2024", "2023-02-29", "2024-Q5", "2024-13", "Mar 24", "H1 2024", "2024-W03", "9:05", "36:00",
        "2024-03-14 25:00", "2024-03 09:00",
    ];
    #[rustfmt::skip]
    let others = ["", "March", "2024.03", "1/4000", "2011/12", "0042", "12", "10-19", "20240314", "jui 2024", "-2024", "Ash: 3", "2024."];
    for text in resembling.iter().chain(&others) {
        assert_eq!(Date::read(text), None, "{text}");
        assert_eq!(Date::resembles(text), resembling.contains(text), "{text}");
    }
    let under = |order: DateOrder| Date::readings("03/04/2024")[order as usize];
    assert_eq!(under(DateOrder::DayFirst), Some(date("2024-04-03")));
    assert_eq!(under(DateOrder::MonthFirst), Some(date("2024-03-04")));
    let years = ["2011-12", "1999/00", "2011–2012", "2011-11"].map(Date::two_years);
    assert_eq!(years, [Some(2011), Some(1999), Some(2011), None]);
}

#[test]
fn a_period_is_neither_before_nor_after_its_parts_but_sorts_first() {
    let compared = |a, b| (date(a).compare(date(b)), date(a).order(date(b)));
    assert_eq!(compared("2024-12-31 09:00", "2024-12-31"), (Equal, Greater));
    assert_eq!(compared("2024-Q1", "2024-01"), (Equal, Less));
    assert_eq!(compared("2024-04-01", "2024-Q1"), (Greater, Greater));
    let zoned = compared("2024-03-15T00:30+02:00", "2024-03-14T23:00Z");
    assert_eq!(zoned, (Less, Less));
    assert!(date("2024").contains(date("2024-06")) && !date("2024-06").contains(date("2024")));
    assert_eq!(date("2024-02-28").days_until(date("2025-03-01")), 367);
    assert_eq!(date("1970-01-02T02:00+01:00").seconds(), 90_000);
}

#[test]
fn a_date_is_written_for_people_and_for_feeds() {
    let written = |text, tag| date(text).in_words(tag);
    assert_eq!(written("2024-03-14 09:00", "en-GB"), "14 March 2024");
    assert_eq!(written("2024-03-14", "en-US"), "March 14, 2024");
    assert_eq!(written("2024-03-14", "de"), "14. März 2024");
    assert_eq!(written("2024-03", "es"), "marzo de 2024");
    assert_eq!(written("2024-03-14 09:00", "ja"), "2024-03-14");
    assert_eq!(written("2024Q1", "en"), "Q1 2024");
    assert_eq!(date("2024-03-14").stamp(), "2024-03-14T00:00:00Z");
    let named = Date::leading("2024-3-4-title");
    assert_eq!(named, Some((date("2024-03-04"), "-title")));
}

#[test]
fn dates_are_found_among_words_and_other_numbers_are_left() {
    let found = |text: &'static str| -> Vec<&str> {
        let mentions = Mention::find(text).into_iter();
        mentions.map(|(range, _)| &text[range]).collect()
    };
    let text = "On Monday 4 March 2024, in May, by 2024-06-01 or Sept. 3, and the third quarter of 2025 of course.";
    #[rustfmt::skip]
    assert_eq!(found(text), ["4 March 2024", "May", "2024-06-01", "Sept. 3", "third quarter of 2025"]);
    assert_eq!(
        found("Am 4. Januar 1896, im März 1897"),
        ["4. Januar 1896", "März 1897"]
    );
    assert_eq!(
        found("In March 14,000 came, in May 12% left"),
        ["March", "May"]
    );
    assert_eq!(
        found("It ended in March. 14 were lost in June, 3 by day."),
        ["March", "June"]
    );
    assert_eq!(
        found("They numbered 12, March 2024 being wet"),
        ["March 2024"]
    );
    let none = "It may 3 times set out 2024 in 2011-12, as 1, 2, 2024 or 03/04/2024 did.";
    assert_eq!(found(none), [""; 0]);

    let mention = |text| Mention::find(text)[0].1;
    assert_eq!(mention("14 March 2024").date(), Some(date("2024-03-14")));
    assert!(mention("14 March").fits(mention("March 2024")));
    assert!(!mention("14 March").fits(mention("Q2 2024")));
}
