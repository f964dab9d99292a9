//! Typed values out of a TOML table, with faults that name the key and what it takes.

use std::ops::RangeInclusive;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Fault;
use super::text::excerpt;

/// Below this likeness, from 0 to 1, a known key is no help as a guess.
const LEAST_LIKENESS: f64 = 0.8;

#[derive(Clone, Copy)]
pub(super) struct Table<'a>(pub &'a DeTable<'a>);

/// A value, and the key that it stands under.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    key: &'static str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Table<'a> {
    pub(super) fn get(self, key: &'static str) -> Option<Value<'a>> {
        self.0.get(key).map(|value| Value { key, value })
    }

    pub(super) fn read<T>(
        self,
        key: &'static str,
        read: impl FnOnce(Value<'a>) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        self.get(key).map(read).transpose()
    }

    /// Refuses the first key that is not `known`. One of `others` is told that it `belongs` somewhere else.
    pub(super) fn allow(self, known: &[&str], others: &[&str], belongs: &str) -> Result<(), Fault> {
        let unknown = self.0.keys().filter(|key| !known.contains(&&**key.get_ref()));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else { return Ok(()) };
        let name = excerpt(key.get_ref());
        let likeness = |known: &str| strsim::jaro_winkler(&name.to_lowercase(), known);
        let nearest = known.iter().chain(others).max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let cause = match nearest.filter(|nearest| likeness(nearest) >= LEAST_LIKENESS) {
            Some(nearest) if known.contains(nearest) => format!("unknown key `{name}`; did you mean `{nearest}`?"),
            Some(nearest) if *nearest == name => format!("`{name}` belongs {belongs}"),
            Some(nearest) => format!("unknown key `{name}`; did you mean `{nearest}`, which belongs {belongs}?"),
            None => format!("unknown key `{name}`; the keys here are {}", known.join(", ")),
        };
        Err(Fault { offset: Some(key.span().start), cause })
    }
}

impl<'a> Value<'a> {
    pub(super) fn offset(self) -> usize {
        self.value.span().start
    }

    pub(super) fn fault(self, cause: String) -> Fault {
        Fault { offset: Some(self.offset()), cause }
    }

    pub(super) fn must_be(self, expected: &str) -> Fault {
        let found = match self.value.get_ref() {
            DeValue::String(text) => format!("the text \"{}\"", excerpt(text)),
            DeValue::Integer(number) => excerpt(&number.to_string()),
            DeValue::Float(number) => excerpt(number.as_str()),
            DeValue::Boolean(flag) => flag.to_string(),
            DeValue::Datetime(_) => "a date or a time".into(),
            DeValue::Array(_) => "a list".into(),
            DeValue::Table(_) => "a table".into(),
        };
        self.fault(format!("`{}` must be {expected}, but is {found}", self.key))
    }

    /// Parsed straight to `T`, since going by way of another float could round twice.
    fn parse<T: std::str::FromStr>(self) -> Option<T> {
        match self.value.get_ref() {
            DeValue::Float(number) => number.as_str().parse().ok(),
            DeValue::Integer(number) => {
                i128::from_str_radix(number.as_str(), number.radix()).ok()?.to_string().parse().ok()
            }
            _ => None,
        }
    }

    pub(super) fn number(self) -> Result<f32, Fault> {
        // Adding 0 turns -0 into 0, so that rules that are equal play alike.
        let number = self.parse::<f32>().map(|number| number + 0.0);
        number.filter(|number| number.is_finite()).ok_or_else(|| self.must_be("a number"))
    }

    pub(super) fn whole(self, range: RangeInclusive<u32>, expected: &str) -> Result<u32, Fault> {
        let whole = self.parse::<f64>().filter(|&number| f64::from(number as u32) == number);
        let allowed = whole.map(|number| number as u32).filter(|number| range.contains(number));
        allowed.ok_or_else(|| self.must_be(&format!("{expected} from {} to {}", range.start(), range.end())))
    }

    pub(super) fn flag(self) -> Result<bool, Fault> {
        self.value.get_ref().as_bool().ok_or_else(|| self.must_be("true or false"))
    }

    pub(super) fn text(self) -> Result<&'a str, Fault> {
        self.value.get_ref().as_str().ok_or_else(|| self.must_be("text in quotes"))
    }

    pub(super) fn items(self, expected: &str) -> Result<Vec<Self>, Fault> {
        let items = self.value.get_ref().as_array().ok_or_else(|| self.must_be(expected))?;
        Ok(items.iter().map(|value| Self { value, ..self }).collect())
    }

    pub(super) fn table(self, expected: &str) -> Result<Table<'a>, Fault> {
        self.value.get_ref().as_table().map(Table).ok_or_else(|| self.must_be(expected))
    }
}
