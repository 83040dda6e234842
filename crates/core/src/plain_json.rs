//! Reads the JSON that proofpress itself writes for a recheck.
//!
//! serde_json would add a fifth to the module that a reader's browser loads, mostly for floats and for
//! messages. This has neither: text that is not as it was written is simply damaged.

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, VariantAccess, Visitor};

use crate::value::{Number, Value};

/// Deeper than any value that a verifier may give.
const DEEPEST: usize = 200;

#[derive(Debug)]
pub struct Damaged;

type Result<T> = std::result::Result<T, Damaged>;

/// For types made of structs, enums, lists, text, integers and Booleans.
pub fn read<T: DeserializeOwned>(text: &str) -> Option<T> {
    let mut reader = Reader(text);
    let read = T::deserialize(&mut reader).ok()?;
    reader.0.trim_ascii().is_empty().then_some(read)
}

pub fn value(text: &str) -> Option<Value> {
    let mut reader = Reader(text);
    let value = reader.value(DEEPEST).ok()?;
    reader.0.trim_ascii().is_empty().then_some(value)
}

/// What is left to read.
struct Reader<'t>(&'t str);

/// The items of a list or the entries of a map, up to the character that ends it.
struct Parts<'r, 't>(&'r mut Reader<'t>, &'static str);

impl<'t> Reader<'t> {
    fn eat(&mut self, word: &str) -> bool {
        let rest = self.0.trim_ascii_start().strip_prefix(word);
        rest.inspect(|rest| self.0 = rest).is_some()
    }

    fn expect(&mut self, word: &str) -> Result<()> {
        self.eat(word).then_some(()).ok_or(Damaged)
    }

    /// Whether another item comes before `end`, which is left unread.
    fn has_more(&mut self, end: &str) -> bool {
        self.eat(",") || !self.0.trim_ascii_start().starts_with(end)
    }

    fn number(&mut self) -> &'t str {
        let rest = self.0.trim_ascii_start();
        let length = rest
            .bytes()
            .take_while(|byte| byte.is_ascii_digit() || b"-.".contains(byte));
        let (number, rest) = rest.split_at(length.count());
        self.0 = rest;
        number
    }

    fn text(&mut self) -> Result<String> {
        self.expect("\"")?;
        let (mut text, mut letters) = (String::new(), self.0.chars());
        loop {
            text.push(match letters.next().ok_or(Damaged)? {
                '"' => break,
                '\\' => match letters.next().ok_or(Damaged)? {
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    'b' => '\u{8}',
                    'f' => '\u{C}',
                    // Only control characters are written so, and a script's lone surrogates.
                    'u' => {
                        let mut digits = letters.by_ref().take(4);
                        let code =
                            digits.try_fold(0, |code, digit| Some(code * 16 + digit.to_digit(16)?));
                        char::from_u32(code.ok_or(Damaged)?).unwrap_or(char::REPLACEMENT_CHARACTER)
                    }
                    other => other,
                },
                other => other,
            });
        }
        self.0 = letters.as_str();
        Ok(text)
    }

    /// The name of a field or a variant, which has no escapes.
    fn name(&mut self) -> Result<BorrowedStrDeserializer<'t, Damaged>> {
        self.expect("\"")?;
        let (name, rest) = self.0.split_once('"').ok_or(Damaged)?;
        self.0 = rest;
        Ok(BorrowedStrDeserializer::new(name))
    }

    fn value(&mut self, depth: usize) -> Result<Value> {
        let depth = depth.checked_sub(1).ok_or(Damaged)?;
        if self.eat("[") {
            let mut items = Vec::new();
            while self.has_more("]") {
                items.push(self.value(depth)?);
            }
            self.expect("]").map(|()| Value::List(items))
        } else if self.eat("{") {
            let mut entries = indexmap::IndexMap::new();
            while self.has_more("}") {
                let key = self.text()?;
                self.expect(":")?;
                entries.insert(key, self.value(depth)?);
            }
            self.expect("}").map(|()| Value::Map(entries))
        } else if self.eat("null") {
            Ok(Value::Null)
        } else if self.0.trim_ascii_start().starts_with('"') {
            self.text().map(Value::from)
        } else if let Ok(truth) = self.truth() {
            Ok(Value::Bool(truth))
        } else {
            Number::parse(self.number())
                .map(Value::Number)
                .map_err(|_| Damaged)
        }
    }

    fn truth(&mut self) -> Result<bool> {
        if self.eat("true") {
            Ok(true)
        } else {
            self.expect("false").map(|()| false)
        }
    }
}

impl<'t> Deserializer<'t> for &mut Reader<'t> {
    type Error = Damaged;

    /// Every type that has no method of its own here is an integer.
    fn deserialize_any<V: Visitor<'t>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_i64(self.number().parse().map_err(|_| Damaged)?)
    }

    fn deserialize_bool<V: Visitor<'t>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(self.truth()?)
    }

    fn deserialize_string<V: Visitor<'t>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_string(self.text()?)
    }

    fn deserialize_option<V: Visitor<'t>>(self, visitor: V) -> Result<V::Value> {
        if self.eat("null") {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    fn deserialize_seq<V: Visitor<'t>>(self, visitor: V) -> Result<V::Value> {
        self.expect("[")?;
        let items = visitor.visit_seq(Parts(self, "]"))?;
        self.expect("]").map(|()| items)
    }

    fn deserialize_tuple<V: Visitor<'t>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'t>>(
        self,
        _: &str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_struct<V: Visitor<'t>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        self.expect("{")?;
        let fields = visitor.visit_map(Parts(self, "}"))?;
        self.expect("}").map(|()| fields)
    }

    fn deserialize_enum<V: Visitor<'t>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        let has_content = self.eat("{");
        let variant = visitor.visit_enum(&mut *self)?;
        self.expect(if has_content { "}" } else { "" })
            .map(|()| variant)
    }

    fn deserialize_ignored_any<V: Visitor<'t>>(self, _: V) -> Result<V::Value> {
        Err(Damaged)
    }

    serde::forward_to_deserialize_any! {
        <W: Visitor<'t>>
        i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str bytes byte_buf unit unit_struct newtype_struct map identifier
    }
}

impl<'t> de::SeqAccess<'t> for Parts<'_, 't> {
    type Error = Damaged;

    fn next_element_seed<S: DeserializeSeed<'t>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let more = self.0.has_more(self.1);
        more.then(|| seed.deserialize(&mut *self.0)).transpose()
    }
}

impl<'t> de::MapAccess<'t> for Parts<'_, 't> {
    type Error = Damaged;

    fn next_key_seed<S: DeserializeSeed<'t>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let more = self.0.has_more(self.1);
        more.then(|| seed.deserialize(self.0.name()?)).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'t>>(&mut self, seed: S) -> Result<S::Value> {
        self.0.newtype_variant_seed(seed)
    }
}

impl<'t> de::EnumAccess<'t> for &mut Reader<'t> {
    type Error = Damaged;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'t>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(self.name()?)?, self))
    }
}

impl<'t> VariantAccess<'t> for &mut Reader<'t> {
    type Error = Damaged;

    fn unit_variant(self) -> Result<()> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'t>>(self, seed: S) -> Result<S::Value> {
        self.expect(":")?;
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'t>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.expect(":")?;
        self.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'t>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        self.expect(":")?;
        self.deserialize_struct("", fields, visitor)
    }
}

/// Each method would otherwise write a message, and bring in the code that does so.
impl de::Error for Damaged {
    fn custom<T: std::fmt::Display>(_: T) -> Self {
        Self
    }

    fn invalid_type(_: de::Unexpected, _: &dyn de::Expected) -> Self {
        Self
    }

    fn invalid_value(_: de::Unexpected, _: &dyn de::Expected) -> Self {
        Self
    }
}

impl std::fmt::Display for Damaged {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("damaged")
    }
}

impl std::error::Error for Damaged {}
