//! The functions that expressions may call.

use std::sync::Arc;

use num_rational::BigRational;

use super::datum::Datum;
use super::dimension::Dimension;
use super::list::List;
use super::run::Run;
use super::work::{Outcome, Work};
use super::{arrange, logarithm, names, reshape, scalar, search, select, statistics, unknown};
use crate::diagnostic::Diagnostic;
use crate::expr::{Expr, Filter, Node};
use Function::{Ordered, Syntax, Values};

#[derive(Clone, Copy)]
enum Function {
    /// It takes the values of its arguments.
    Values(fn(&mut Work, &[Datum]) -> Outcome),
    /// It takes rows, and a value of each.
    Ordered(fn(&mut Work, &List, &List) -> Outcome),
    /// It decides itself what to evaluate, and how often.
    Syntax(fn(&mut Run, &[Expr]) -> Outcome),
}

/// Each function as it is written, which gives its name and how many arguments it takes.
/// `…` stands for any number of them, and `?` for one that may be left out.
#[rustfmt::skip]
const FUNCTIONS: &[(&str, Function)] = &[
    ("len(list)", Syntax(|run, of| names::length(run, &of[0]))),
    ("sum(…)", Values(statistics::sum)),
    ("mean(…)", Values(statistics::mean)),
    ("median(…)", Values(statistics::median)),
    ("min(…)", Values(|work, of| statistics::extreme(work, of, false))),
    ("max(…)", Values(|work, of| statistics::extreme(work, of, true))),
    ("where(rows, test)", Syntax(select::filter)),
    ("known(rows, value?)", Syntax(select::known)),
    ("each(rows, value)", Syntax(select::each)),
    ("sort(rows, value?)", Ordered(arrange::sort)),
    ("group(rows, value)", Ordered(arrange::group)),
    ("largest(rows, value)", Ordered(|work, rows, values| arrange::best(work, rows, values, true))),
    ("smallest(rows, value)", Ordered(|work, rows, values| arrange::best(work, rows, values, false))),
    ("matching(list, keys, key)", Values(arrange::matching)),
    ("only(rows)", Values(arrange::only)),
    ("reverse(list)", Values(arrange::reverse)),
    ("first(list, n)", Values(arrange::first)),
    ("distinct(list)", Values(arrange::distinct)),
    ("unpivot(rows, first, last)", Values(reshape::unpivot)),
    ("pairs(list)", Values(reshape::pairs)),
    ("rank(value, list)", Syntax(search::rank)),
    ("contains(whole, part)", Syntax(search::contains)),
    ("sd(…)", Values(statistics::deviation)),
    ("quantile(list, q)", Values(statistics::quantile)),
    ("cor(xs, ys)", Values(statistics::correlation)),
    ("all(…)", Values(|work, of| statistics::truths(work, of, true))),
    ("any(…)", Values(|work, of| statistics::truths(work, of, false))),
    ("if(test, a, b)", Syntax(choose)),
    ("approx(a, b, tolerance)", Values(scalar::approx)),
    ("change(from, to)", Values(scalar::change)),
    ("abs(x)", Values(|work, of| Ok(work.amount(&of[0])?.abs()?.into()))),
    ("round(x, n?)", Values(scalar::round)),
    ("floor(x)", Values(|work, of| Ok(work.amount(&of[0])?.stepped(BigRational::floor)?.into()))),
    ("ceil(x)", Values(|work, of| Ok(work.amount(&of[0])?.stepped(BigRational::ceil)?.into()))),
    ("factorial(n)", Values(scalar::factorial)),
    ("sqrt(x)", Values(scalar::root)),
    ("root(x, n)", Values(scalar::root)),
    ("ln(x)", Values(|work, of| scalar::series(work, of, logarithm::ln))),
    ("log10(x)", Values(|work, of| scalar::series(work, of, logarithm::log10))),
    ("exp(x)", Values(|work, of| scalar::series(work, of, logarithm::exp))),
    ("number(x)", Values(|work, of| Ok(work.amount(&of[0])?.with_dimension(Dimension::default()).into()))),
    ("lower(text)", Values(scalar::lower)),
    ("year(date)", Values(scalar::year)),
    ("month(date)", Values(scalar::month)),
    ("quarter(date)", Values(scalar::quarter)),
    ("days(from, to)", Values(scalar::days)),
    ("[](…)", Syntax(index)),
    ("|(value, filter, argument?)", Syntax(filtered)),
    ("=>(…)", Syntax(stray_arrow)),
];

/// How a function is written, if there is one of this name.
pub fn signature(name: &str) -> Option<&'static str> {
    Some(find(name)?.0)
}

pub(super) fn call(run: &mut Run, whole: &Expr, name: &str, arguments: &[Expr]) -> Outcome {
    let Some((written, function)) = find(name) else {
        let definition = names::definition(run, name)?;
        return names::apply(
            run,
            definition.ok_or_else(|| unknown::function(run, whole, name))?,
            arguments,
        );
    };
    refuse_miscounted(name, written, arguments.len())?;
    match function {
        Syntax(function) => function(run, arguments),
        Ordered(function) => {
            let (rows, values) = select::tested(run, arguments)?;
            function(&mut run.work, &rows, &values)
        }
        Values(function) => {
            let values: Outcome<Vec<Datum>> = arguments.iter().map(|it| run.eval(it)).collect();
            function(&mut run.work, &values?)
        }
    }
}

pub(super) fn all() -> impl Iterator<Item = &'static str> {
    let names = (FUNCTIONS.iter()).filter_map(|(written, _)| written.split('(').next());
    names.filter(|name| name.starts_with(char::is_alphabetic))
}

fn find(name: &str) -> Option<(&'static str, Function)> {
    let called =
        |written: &str| (written.strip_prefix(name)).is_some_and(|rest| rest.starts_with('('));
    FUNCTIONS
        .iter()
        .find(|(written, _)| called(written))
        .copied()
}

fn refuse_miscounted(name: &str, written: &str, given: usize) -> Result<(), Diagnostic> {
    let most = 1 + written.matches(',').count();
    let least = most - usize::from(written.contains('?'));
    if written.contains('…') || (least..=most).contains(&given) {
        return Ok(());
    }
    let or_fewer = if least < most { "at most " } else { "" };
    let plural = if most == 1 { "" } else { "s" };
    let message = message!("this function takes {or_fewer}{most} argument{plural}, not {given}");
    let error = Diagnostic::error(message).hint(message!("write `{}`", written.replace('?', "")));
    Err(
        match given > most && ["sort", "group", "known"].contains(&name) {
            true => error.hint("several values go in a list, as in `[row.a, row.b]`"),
            false => error,
        },
    )
}

/// Only one branch is evaluated, so that the test can guard a division.
fn choose(run: &mut Run, of: &[Expr]) -> Outcome {
    let mark = run.work.counted.len();
    let test = run.operand(&of[0])?.truth();
    let test = run.placed(test.map_err(Into::into), &of[0])?;
    let (taken, other) = if test { (1, 2) } else { (2, 1) };
    names::refuse_unknown(run, &of[other])?;
    // What the author typed has no other cells behind it than those that chose it.
    if !run.evaluator.definitions.is_constant(&of[taken]) {
        run.work.counted.truncate(mark);
    }
    run.passed_on(&of[taken])
}

fn index(run: &mut Run, of: &[Expr]) -> Outcome {
    let Some((whole, steps)) = of.split_first() else {
        return Ok(Datum::Null);
    };
    let start = run.eval(whole)?;
    names::follow(run, start, run.typed(whole), steps)
}

fn filtered(run: &mut Run, of: &[Expr]) -> Outcome {
    let constant = |at: usize| match &of.get(at)?.kind {
        Node::Constant(value) => Some(value.clone()),
        _ => None,
    };
    let filter = Filter {
        name: constant(1).map_or(String::new(), |name| name.to_string()),
        argument: constant(2),
        range: 0..0,
    };
    Ok(Datum::Filtered(Arc::new((run.passed_on(&of[0])?, filter))))
}

fn stray_arrow(_: &mut Run, _: &[Expr]) -> Outcome {
    let error =
        Diagnostic::error("`=>` names the row of a query, or the value that a definition takes");
    Err(error
        .hint("write it as in `rows.each(s => s.n * 2)`")
        .into())
}
