//! How a language writes numbers, percentages and money, and in which direction, from CLDR by way of ICU4X.

use icu_decimal::provider::DecimalSymbolsV1;
use icu_experimental::dimension::provider::currency::essentials::CurrencyEssentialsV1;
use icu_experimental::dimension::provider::percent::DecimalPercentV1;
use icu_locale::{LanguageIdentifier, LocaleDirectionality, LocaleExpander};
use icu_provider::prelude::*;
use proofpress_core::locale::{Locale, NUMBER, SYMBOL};

/// Only the two sets of data that are used, since the rest takes long to compile.
struct Patterns;

const _: () = {
    mod icu {
        pub(super) use icu_experimental as experimental;
    }
    extern crate alloc;
    icu_experimental_data::make_provider!(Patterns);
    icu_experimental_data::impl_currency_essentials_v1!(Patterns);
    icu_experimental_data::impl_decimal_percent_v1!(Patterns);
};

/// The conventions of a language tag, and whether they are known; English's if not.
pub fn locale_of(tag: &str) -> (Locale, bool) {
    let parsed = icu_locale::Locale::try_from_str(tag).ok();
    let found = parsed
        .as_ref()
        .filter(|parsed| is_covered(&parsed.id))
        .and_then(|parsed| marks(&(&parsed.id).into()));
    let known = found.is_some();
    let locale = Locale {
        tag: tag.into(),
        right_to_left: parsed
            .is_some_and(|parsed| LocaleDirectionality::new_common().is_right_to_left(&parsed.id)),
        ..found.unwrap_or_default()
    };
    (locale, known)
}

/// The library would give any other language English's marks. It knows a script for those that it covers, but for some such as
/// Bokmål, which take their marks from a wider language.
fn is_covered(tag: &LanguageIdentifier) -> bool {
    let mut language = LanguageIdentifier::from(tag.language);
    LocaleExpander::new_common().maximize(&mut language);
    let marks = || load_with::<DecimalSymbolsV1>(&icu_decimal::provider::Baked, &tag.into(), "");
    language.script.is_some()
        || marks().is_some_and(|it| it.metadata.locale.is_none_or(|found| !found.is_unknown()))
}

fn marks(language: &DataLocale) -> Option<Locale> {
    let decimals = &icu_decimal::provider::Baked;
    let symbols = load::<DecimalSymbolsV1>(decimals, language)?;
    let percent = load::<DecimalPercentV1>(&Patterns, language)?;
    let money = load::<CurrencyEssentialsV1>(&Patterns, language)?;
    let money = |letters: bool| {
        let pattern = money.get().get_positive(letters, letters);
        pattern.interpolate((NUMBER, SYMBOL)).to_string()
    };
    let symbols = symbols.get();
    Some(Locale {
        group: symbols.grouping_separator().into(),
        decimal: symbols.decimal_separator().into(),
        lakhs: symbols.grouping_sizes.secondary == 2,
        groups_from_five: symbols.grouping_sizes.min_grouping > 1,
        percent: percent
            .get()
            .unsigned_pattern
            .interpolate([NUMBER])
            .to_string(),
        money: money(false),
        money_in_letters: money(true),
        ..Locale::default()
    })
}

/// Figures are always in the digits 0 to 9, so a language's marks for those come first.
fn load<M: DataMarker>(
    provider: &impl DataProvider<M>,
    language: &DataLocale,
) -> Option<DataPayload<M>> {
    let response =
        load_with(provider, language, "latn").or_else(|| load_with(provider, language, ""))?;
    Some(response.payload)
}

fn load_with<M: DataMarker>(
    provider: &impl DataProvider<M>,
    language: &DataLocale,
    digits: &'static str,
) -> Option<DataResponse<M>> {
    let digits = DataMarkerAttributes::from_str_or_panic(digits);
    let mut request = DataRequest {
        id: DataIdentifierBorrowed::for_marker_attributes_and_locale(digits, language),
        ..DataRequest::default()
    };
    request.metadata.silent = true;
    provider.load(request).ok()
}
