//! The reader, on each way to write a figure.

use super::*;

fn read(text: &str) -> Vec<Quantity> {
    find(text, &Locale::default())
}

fn actual(number: &str, unit: &str) -> Actual {
    let number = Number::parse(number).unwrap();
    Actual {
        unit: Unit::named(unit).unwrap_or_default(),
        ..number.into()
    }
}

/// Compares every line of `text => expected`, and reports all that differ.
fn each_line(lines: &str, answer: impl Fn(&str) -> String) {
    let lines = lines.lines().filter_map(|line| line.split_once("=>"));
    let answers = lines.map(|(text, expected)| (text.trim(), expected.trim(), answer(text.trim())));
    let wrong: Vec<_> = answers
        .filter(|(_, expected, got)| expected != got)
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn prose_gives_values_and_units() {
    let lines = "
        It cost $2.4m, or €2 mln. => 2400000 $; 2000000 €
        3 lakh and 2 crore rupees => 300000; 20000000 ₹
        ₫5, 6 ₴, USD7, CHF 8 and HK$9bn => 5 ₫; 6 ₴; 7 USD; 8 CHF; 9000000000 HK$
        COP26 and x86-64 =>
        12.5 per cent, 3 percentage points => 0.125 %; 0.03 percentage points
        −81, -$5, $-6, minus two, 5-6, (–7) => -81; -5 $; -6 $; -2; 5; 6; -7
        12 500 people in 2019 500 times => 12500; 2019; 500
        1,23,456 and 1.234.567,5 and .05 => 123456; 1234567.5; 0.05
        a 5-year plan of 12km and 3 square miles => 5 year; 12 km; 3 square miles
        $5 T-shirts and 5 M€ => 5 $; 5000000 €
        1.2 × 10⁴ and 3e-2 => 12000; 0.03
        two hundred and fifty thousand => 250000
        between two hundred and three hundred => 200; 300
        one million and two million => 1000000; 2000000
        two thousand three hundred and one => 2301
        the twenty-first, the 3rd and a third reason => 21; 3; 3
        a third of them, two thirds, half a million, 2½ => 1/3; 2/3; 500000; 2.5
        nine in ten, 1 in 4, 3 in 2019, 4 in 12 months => 0.9; 0.25; 3; 2019; 4; 12 months
        twice, tenfold, two dozen, a million, a hundred => 2; 10; 24; 1000000; 100
        dozens in the 1990s at 10:30, several million => 0 dozens; 0 1990s; 0 10:30; 0 million
    ";
    each_line(lines, |text| {
        let shown = |it: &Quantity| {
            format!("{} {}", it.value(), it.unit.symbol())
                .trim()
                .to_owned()
        };
        read(text).iter().map(shown).collect::<Vec<_>>().join("; ")
    });
}

#[test]
fn headers_give_a_scale_or_a_unit_only_where_they_state_one() {
    let lines = "
        Population (thousands) => thousand
        Population in thousands => thousand
        Population ('000) => thousand
        Population (1,000s) => thousand
        Cases (x1000) => thousand
        Debt ($m) => $ million
        Debt, € bn => € billion
        Spending £000 => £ thousand
        Spending (£'000) => £ thousand
        Price (€) => €
        Price EUR => EUR
        GDP (current US$) => US$
        GDP (constant 2015 US$) => US$
        Millions of chained 2012 dollars => $ million
        Harvest (thousand tonnes) => thousand tonnes
        Turnout (%) => %
        % change => %
        Growth (annual %) => %
        Debt (% of GDP) => %
        Depth [cm] => cm
        Pay ($ per hour) => $
        body_mass_g => g
        debt_usd_bn => USD billion
        revenue_eur_m => EUR million
        Deaths (per 1,000) =>
        Deaths per million =>
        Cost per kg =>
        cost_per_kg =>
        Lower (95% CI) =>
        Top 10% =>
        Homes over $1 million =>
        Homes over $1,000 =>
        Thousand Oaks =>
        Hours worked =>
        Author(s) =>
        temp_min =>
        1000 =>
        Change in days lost =>
    ";
    each_line(lines, |text| {
        Unit::of_header(text)
            .map(|unit| unit.to_string())
            .unwrap_or_default()
    });
}

#[test]
fn a_unit_is_read_back_from_its_own_spelling() {
    let measures = [
        None,
        Some(Measure::Percent),
        Some(Measure::Points),
        Some(Measure::Ratio),
    ];
    let named = ["€", "CHF", "kg", "m", "bags"].map(|symbol| Unit::named(symbol).unwrap().measure);
    for measure in measures.into_iter().chain(named) {
        for scale in -4..=12 {
            let unit = Unit::new(measure.clone(), scale);
            assert_eq!(
                Unit::named(&unit.to_string()).unwrap_or_default(),
                unit,
                "{unit}"
            );
        }
    }
}

#[test]
fn cells_give_digits_and_a_unit() {
    let lines = "
        $5m => 5 $ million
        (£3.50) => -3.50 £
        -€ 1.234,5 => -1.234,5 €
        40 % => 40 %
        %40 => 40 %
        12 sq km => 12 sq km
        5 million bags => 5 million bags
        Rs.5 => 5 Rs.
        $5/kg => 5 $/kg
        5 High Street =>
        Route 66 =>
        3rd =>
        (3 km) =>
    ";
    each_line(lines, |text| {
        let shown = |it: Amount| {
            format!(
                "{}{} {}",
                if it.negated { "-" } else { "" },
                it.digits,
                it.unit
            )
        };
        Amount::split(text).map(shown).unwrap_or_default()
    });
}

#[test]
fn a_figure_holds_for_what_rounds_to_it_or_lies_where_its_words_say() {
    let lines = "
        12% | 0.1249 => Ok(())
        12% | 0.125 => Err(Figure)
        12% | 12.2 => Ok(())
        0.5% | 0.5 => Err(Figure)
        0.5% | 0.5 % => Ok(())
        2% | 2 ratio => Err(Figure)
        50 | 49 => Err(Figure)
        $2.4 million | 2449000 => Ok(())
        $2.4 million | 2449 $ thousand => Ok(())
        $2.4 million | 2400000000 => Err(Figure)
        $9 | 9 £ => Err(Unit)
        370 | 370 thousand => Err(Figure)
        5 kg | 5000 g => Ok(())
        5 miles | 5 km => Err(Unit)
        5m | 5000000 => Ok(())
        about 9,000 | 8100 => Ok(())
        about 9,000 | 8099 => Err(Hedge)
        nearly 9,000 | 9040 => Err(Hedge)
        over 9,000 | 9000 => Err(Hedge)
        no more than 9,000 | 9000 => Ok(())
        9,000 or more | 8999 => Err(Hedge)
        just over half | 0.52 => Ok(())
        half | 0.52 => Err(Figure)
        one in four | 25 % => Ok(())
        fell 12% | -0.12 => Ok(())
        fell by more than 10% | -0.12 => Ok(())
        fell 12% | 0.12 => Err(Direction)
        a 12% rise | -0.12 => Err(Direction)
        12% lower | 0.12 => Ok(())
        lost 5 | 5 => Ok(())
        100% | 0.998 => Err(NoneOrAll)
        0% | 0.002 => Err(NoneOrAll)
        0.00 | 1.2e-17 => Ok(())
    ";
    each_line(lines, |line| {
        let (text, value) = line.split_once(" | ").unwrap();
        let (number, unit) = value.split_once(' ').unwrap_or((value, ""));
        let typed = Quantity::parse(text, &Locale::default()).expect(text);
        format!("{:?}", typed.holds(&actual(number, unit)))
    });
}

#[test]
fn a_figure_is_rewritten_in_its_own_style_unless_a_word_must_change() {
    let lines = "
        1,200 nests | 13150 => 13,150 nests
        1200 nests | 13150 => 13150 nests
        12 500 nests | 913150 => 913 150 nests
        $2.4m | 3060000 => $3.1m
        £4.50 | -5 => −£5.00
        -4 | 5 => 5
        12.5 per cent | 0.2 => 20.0 per cent
        1% | 0.0004 => 0.04%
        12% | 14.2 => 14%
        .05 | 0.031 => .03
        about 9,000 | 12340 => about 12,000
        over 9,000 | 456 => over 450
        nearly 9,000 | 9040 => nearly 9,100
        fell 12% | -0.07 => fell 7%
        the 3rd | 22 => the 22nd
        Twelve nests | 21 => Twenty-one nests
        the third | 5 => the fifth
        1.2 × 10⁻⁵ | 0.000456 => 4.6 × 10⁻⁴
        1.2e-5 | 0.000000344 => 3.4e-7
        −0 | 4 => 4
        fell 12% | 0.07 => Direction
        half | 0.4 => Words
        2 nests | 1 => Words
        a 7% rise | 0.08 => Words
        $2.4 million | 2400000000 => Unit
        $2.4 million | 3100000000 => Words
        1.2% | 0.9 => Unit
    ";
    each_line(lines, |line| {
        let (text, value) = line.split_once(" | ").unwrap();
        match read(text)[0].rewrite(text, &actual(value, ""), &Locale::default()) {
            Ok((range, new)) => [&text[..range.start], &new, &text[range.end..]].concat(),
            Err(miss) => format!("{miss:?}"),
        }
    });
}

#[test]
fn any_text_is_read_and_what_is_rewritten_holds() {
    let pieces = "0|1|7|12|500|2019|,|.| | | | |-|−|–|+|(|)|/|$|€|₫|USD|Rs.|%|‰|m|k|km|e|E|th|s|½|²|⁻|×|× 10|^|万|é|’|\u{A0}|\u{200E}|minus |a |one|\
        twenty|hundred| million|half|third|thirds| and | to | in | of |about |over |no |fell |by | or more| per cent|March|Q|_|000";
    let (pieces, mut seed): (Vec<&str>, u64) = (pieces.split('|').collect(), 1896);
    let mut below = |bound: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % bound
    };
    let (locale, mut rewritten) = (Locale::default(), 0);
    for _ in 0..4_000 {
        let text: String = (0..1 + below(7))
            .map(|_| pieces[below(pieces.len())])
            .collect();
        let _ = (
            Unit::of_header(&text),
            Unit::named(&text),
            Amount::split(&text),
        );
        let cut = text.floor_char_boundary(below(text.len()));
        let found =
            [0..text.len(), 0..cut, cut..text.len()].map(|range| find_in(&text, range, &locale));
        for typed in found.iter().flatten() {
            assert!(
                text[typed.phrase.clone()].contains(&text[typed.range.clone()]),
                "{text}"
            );
            typed.bound(&text);
        }
        let value = actual(
            ["0", "-3", "0.456", "1", "18", "1999", "76543210"][below(7)],
            "",
        );
        // Pieces that run together are no figure that anyone types.
        let Some(typed) = Quantity::parse(&text, &locale) else {
            continue;
        };
        if let Ok((range, new)) = typed.rewrite(&text, &value, &locale) {
            let new = [&text[..range.start], &new, &text[range.end..]].concat();
            let holds = Quantity::parse(&new, &locale).map(|it| it.holds(&value));
            assert_eq!(holds, Some(Ok(())), "{text} became {new}");
            rewritten += 1;
        }
    }
    assert!(rewritten > 100, "{rewritten}");
}
