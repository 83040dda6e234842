//! The functions that expressions may call, and those of them that take single values.

use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use super::amount::{Amount, Measure};
use super::datum::Datum;
use super::run::{Outcome, Run};
use crate::diagnostic::Diagnostic;
use crate::expr::{Expr, INDEX, Operator, filter};
use crate::value::Number;

type Function = fn(&mut Run, &[Expr]) -> Outcome;

/// Each function as it is written, which gives its name and how many arguments it takes.
/// `…` stands for any number of them, and `?` for one that may be left out.
const FUNCTIONS: &[(&str, Function)] = &[
    ("len(list)", |run, of| run.length(&of[0])),
    ("sum(…)", |run, of| run.sum(of)),
    ("mean(…)", |run, of| run.mean(of)),
    ("median(…)", |run, of| run.median(of)),
    ("min(…)", |run, of| run.extreme(of, false)),
    ("max(…)", |run, of| run.extreme(of, true)),
    ("where(rows, test)", |run, of| run.filter(&of[0], &of[1])),
    ("known(rows, value?)", |run, of| {
        run.known(&of[0], of.get(1))
    }),
    ("each(rows, value)", |run, of| run.each(&of[0], &of[1])),
    ("sort(rows, value?)", |run, of| run.sort(&of[0], of.get(1))),
    ("group(rows, value)", |run, of| run.group(&of[0], &of[1])),
    ("largest(rows, value)", |run, of| run.best(of, true)),
    ("smallest(rows, value)", |run, of| run.best(of, false)),
    ("matching(list, keys, key)", |run, of| run.matching(of)),
    ("only(rows)", |run, of| run.only(&of[0])),
    ("reverse(list)", |run, of| run.reverse(&of[0])),
    ("first(list, n)", |run, of| run.first(&of[0], &of[1])),
    ("distinct(list)", |run, of| run.distinct(&of[0])),
    ("rank(value, list)", |run, of| run.rank(&of[0], &of[1])),
    ("contains(whole, part)", |run, of| {
        run.contains(&of[0], &of[1])
    }),
    ("sd(…)", |run, of| run.deviation(of)),
    ("quantile(list, q)", |run, of| run.quantile(of)),
    ("all(…)", |run, of| run.truths_of(of, true)),
    ("any(…)", |run, of| run.truths_of(of, false)),
    ("if(test, a, b)", choose),
    ("approx(a, b, tolerance)", approx),
    ("abs(x)", |run, of| Ok(amount(run, &of[0])?.abs()?.into())),
    ("floor(x)", |run, of| stepped(run, of, BigRational::floor)),
    ("ceil(x)", |run, of| stepped(run, of, BigRational::ceil)),
    ("factorial(n)", factorial),
    ("sqrt(x)", root),
    ("root(x, n)", root),
    ("number(x)", |run, of| {
        Ok(amount(run, &of[0])?.measuring(Measure::Plain).into())
    }),
    ("lower(text)", |run, of| {
        let datum = run.operand(&of[0])?;
        let text = datum.text().filter(|_| !datum.is_missing());
        let text = text.ok_or_else(|| datum.expected("text"))?;
        Ok(Datum::Text(crate::light::lower(text).into()))
    }),
    ("year(date)", |run, of| {
        Ok((Amount::whole(date(run, &of[0])?.year()).measuring(Measure::Year)).into())
    }),
    ("month(date)", |run, of| {
        Ok(Amount::whole(date(run, &of[0])?.month()).into())
    }),
    ("days(from, to)", |run, of| {
        let days = crate::locale::days_between(date(run, &of[0])?, date(run, &of[1])?);
        Ok(Amount::whole(days).into())
    }),
    ("[](…)", |run, of| {
        let Some((whole, steps)) = of.split_first() else {
            return Ok(Datum::Null);
        };
        let (start, typed) = (run.eval(whole)?, run.span.part(whole.range.clone()));
        run.follow(start, typed.text(), steps)
    }),
];

/// What other languages call them.
const ELSEWHERE: [(&str, &str); 12] = [
    ("count", "len(list)"),
    ("avg", "mean(list)"),
    ("average", "mean(list)"),
    ("filter", "where(rows, test)"),
    ("map", "each(rows, value)"),
    ("unique", "distinct(list)"),
    ("std", "sd(list)"),
    ("stdev", "sd(list)"),
    ("groupby", "group(rows, value)"),
    ("group_by", "group(rows, value)"),
    ("head", "first(list, n)"),
    ("dropna", "known(list)"),
];

impl Run<'_> {
    pub fn call(&mut self, name: &str, arguments: &[Expr]) -> Outcome {
        let (written, function) = find(name)?;
        let most = 1 + written.matches(',').count();
        let least = most - usize::from(written.contains('?'));
        if written.contains('…') || (least..=most).contains(&arguments.len()) {
            return function(self, arguments);
        }
        let or_fewer = if least < most { "at most " } else { "" };
        let (plural, given) = (if most == 1 { "" } else { "s" }, arguments.len());
        let message = format!("this function takes {or_fewer}{most} argument{plural}, not {given}");
        let hint = format!("write `{}`", written.replace('?', ""));
        let error = Diagnostic::error(message).hint(hint);
        Err(
            if given > most && ["sort", "group", "known"].contains(&name) {
                error
                    .hint("several values go in a list, as in `[row.a, row.b]`")
                    .into()
            } else {
                error.into()
            },
        )
    }
}

pub(super) fn find(name: &str) -> Result<(&'static str, Function), Diagnostic> {
    let called =
        |written: &str| (written.strip_prefix(name)).is_some_and(|rest| rest.starts_with('('));
    if let Some(found) = FUNCTIONS.iter().find(|(written, _)| called(written)) {
        return Ok(*found);
    }
    let error = Diagnostic::error(format!("unknown function `{name}`"));
    let names = (FUNCTIONS.iter()).filter_map(|(written, _)| written.split('(').next());
    Err(match ELSEWHERE.iter().find(|(theirs, _)| *theirs == name) {
        Some((_, ours)) => error.hint(format!("here it is `{ours}`")),
        None if filter::NAMES.contains(&name) => {
            error.hint(format!("it is a filter: write `x | {name}`"))
        }
        None => error.suggest(name, names.filter(|name| *name != INDEX)),
    })
}

pub(super) fn amount(run: &mut Run, argument: &Expr) -> Outcome<Amount> {
    Ok(std::sync::Arc::unwrap_or_clone(
        run.operand(argument)?.amount()?,
    ))
}

fn date(run: &mut Run, argument: &Expr) -> Outcome<jiff::civil::Date> {
    let datum = run.operand(argument)?;
    Ok((datum.date()).ok_or_else(|| datum.expected("a date such as \"2024-03-14\""))?)
}

/// Only one branch is evaluated, so that the test can guard a division.
fn choose(run: &mut Run, of: &[Expr]) -> Outcome {
    let test = run.operand(&of[0])?.truth();
    let test = run.placed(test.map_err(Into::into), &of[0])?;
    let (taken, other) = if test { (1, 2) } else { (2, 1) };
    run.refuse_unknown(&of[other])?;
    run.passed_on(&of[taken])
}

fn approx(run: &mut Run, of: &[Expr]) -> Outcome {
    let (a, b) = (amount(run, &of[0])?, amount(run, &of[1])?);
    let gap = run.calculate(&a, Operator::Subtract, &b)?.abs()?;
    Ok(Datum::Bool(gap.order(&amount(run, &of[2])?)?.is_le()))
}

fn stepped(run: &mut Run, of: &[Expr], to: fn(&BigRational) -> BigRational) -> Outcome {
    Ok(amount(run, &of[0])?.stepped(to)?.into())
}

fn factorial(run: &mut Run, of: &[Expr]) -> Outcome {
    let count = amount(run, &of[0])?;
    let count = (count.integer().filter(|count| !count.is_negative()))
        .ok_or_else(|| Diagnostic::error("a factorial needs a whole number, zero or more"))?;
    let count = (count.to_u32()).ok_or_else(|| Diagnostic::error(Number::too_large()))?;
    let mut product = Amount::whole(1);
    for factor in 1..=count {
        run.spend(1)?;
        product = run.calculate(&product, Operator::Multiply, &Amount::whole(factor))?;
    }
    Ok(product.into())
}

fn root(run: &mut Run, of: &[Expr]) -> Outcome {
    const HIGHEST: u32 = 1_000;
    let number = amount(run, &of[0])?;
    let degree = match of.get(1) {
        Some(degree) => amount(run, degree)?.integer().and_then(ToPrimitive::to_u32),
        None => Some(2),
    };
    let degree = (degree.filter(|degree| (1..=HIGHEST).contains(degree))).ok_or_else(|| {
        Diagnostic::error(format!(
            "a root's `n` is a whole number from 1 to {HIGHEST}"
        ))
    })?;
    run.spend((degree * degree) as usize)?;
    Ok(number.root(degree, run.precision)?.into())
}
