//! The static description of a kind of operation, which dialects supply.

use std::fmt;
use std::sync::OnceLock;

use super::syntax::Format;
use super::{Check, Context, Field, Op, Output, Type};

/// The most fields that a definition can have.
pub(super) const MAX_FIELDS: usize = 24;
/// The most attributes that a field can have.
pub(super) const FIELD_ATTRIBUTES: usize = 4;

/// What all operations of one name have in common: their parts, their rules and their syntax.
pub struct Definition {
    pub(crate) name: &'static str,
    /// The position among the definitions that share these fields.
    pub(crate) variant: usize,
    pub(crate) traits: Traits,
    pub(crate) regions: usize,
    pub(crate) fields: &'static [FieldDefinition],
    pub(crate) layout: FieldLayout,
    /// The short form, in the language of [`super::syntax`]. Empty if there is only the generic.
    pub(crate) syntax: &'static str,
    pub(crate) format: OnceLock<Format>,
    pub(crate) hooks: Hooks,
}

/// The hand-written parts of a definition, for what a declaration can't say.
pub(crate) struct Hooks {
    /// Checks each field against its declaration, and then the operation's own rules.
    pub(crate) verify: fn(Op<'_>) -> Check,
    /// Prints the `$custom` of the short form.
    pub(crate) custom: Option<fn(&mut Output<'_>, Op<'_>)>,
    /// Whether MLIR couldn't read this operation's short form, so that it needs the generic one.
    pub(crate) needs_generic: Option<fn(Op<'_>) -> bool>,
    /// Prints properties that the generic form must have and that follow from the rest.
    pub(crate) derived: Option<fn(&mut Output<'_>, Op<'_>)>,
}

/// A set of properties of a kind of operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traits(u8);

impl Traits {
    /// No trait.
    pub const NONE: Self = Self(0);
    /// It ends its block.
    pub const TERMINATOR: Self = Self(1);
    /// Its regions use no value from outside.
    pub const ISOLATED: Self = Self(2);
    /// It defines the symbol that its `sym_name` gives.
    pub const SYMBOL: Self = Self(4);
    /// Its one block holds symbols, and needs no terminator.
    pub const SYMBOL_TABLE: Self = Self(8);
    /// Its operands and results all have one type.
    pub const SAME_TYPE: Self = Self(16);
    /// Each of its regions has at most one block.
    pub const SINGLE_BLOCK: Self = Self(32);
    /// No dialect declares it, so it is taken on trust.
    pub const UNREGISTERED: Self = Self(64);

    /// The traits of both sets.
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// How many operands, results or successors a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arity {
    Zero,
    One,
    Optional,
    Variadic,
}

impl Arity {
    #[inline]
    pub(crate) fn allows(self, count: usize) -> bool {
        match self {
            Self::Zero => count == 0,
            Self::One => count == 1,
            Self::Optional => count <= 1,
            Self::Variadic => true,
        }
    }
}

/// The types that an operand or result may have.
#[derive(Clone, Copy)]
pub(crate) struct Constraint {
    pub(crate) description: &'static str,
    pub(crate) accepts: fn(&Context, Type) -> bool,
}

impl Constraint {
    pub(crate) const ANY: Self = Self { description: "a value", accepts: |_, ty| ty != Type::NONE };
}

/// One named part of an operation: a group of operands with the attributes that describe it,
/// the results, or an attribute alone.
#[derive(Clone, Copy)]
pub(crate) struct FieldDefinition {
    pub(crate) name: &'static str,
    pub(crate) operands: Arity,
    pub(crate) results: Arity,
    pub(crate) successors: Arity,
    /// The attributes' names in MLIR. Unused ones are empty.
    pub(crate) attributes: [&'static str; FIELD_ATTRIBUTES],
    /// Whether MLIR doesn't count the attributes among the operation's own properties.
    pub(crate) discardable: bool,
    /// Replaces the usual short form.
    pub(crate) print: Option<fn(&mut Output<'_>, Field<'_>)>,
}

impl FieldDefinition {
    pub(crate) const EMPTY: Self = Self {
        name: "",
        operands: Arity::Zero,
        results: Arity::Zero,
        successors: Arity::Zero,
        attributes: [""; FIELD_ATTRIBUTES],
        discardable: false,
        print: None,
    };

    /// The name, without the prefix of a raw identifier.
    pub(crate) fn name(&self) -> &'static str {
        self.name.strip_prefix("r#").unwrap_or(self.name)
    }
}

/// Where each field's operands and successors are, worked out at compile time.
pub(crate) struct FieldLayout {
    /// A bit for each field that this variant lacks.
    omitted: u32,
    pub(super) sources: [Source; MAX_FIELDS],
    /// For each field, how many successors come before it.
    pub(super) successor: [u8; MAX_FIELDS],
    pub(super) groups: usize,
    /// The last group whose size varies.
    pub(super) flexible: Option<usize>,
    /// Whether several groups vary in size, so that `operandSegmentSizes` must tell them apart.
    pub(crate) segmented: bool,
    pub(super) results: Arity,
    pub(super) successors: usize,
    pub(super) more_successors: bool,
}

/// Where a field's values are.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Nowhere,
    Results,
    /// The one operand at this position.
    Operand(u8),
    /// This group of operands, whose position or size varies.
    Group(u8),
}

impl FieldLayout {
    const fn new(fields: &[FieldDefinition], without: &[&str]) -> Self {
        let mut layout = Self {
            omitted: 0,
            sources: [Source::Nowhere; MAX_FIELDS],
            successor: [0; MAX_FIELDS],
            groups: 0,
            flexible: None,
            segmented: false,
            results: Arity::Zero,
            successors: 0,
            more_successors: false,
        };
        let mut index = 0;
        while index < fields.len() {
            if contains(without, fields[index].name) {
                layout.omitted |= 1 << index;
            } else {
                layout.add(index, &fields[index]);
            }
            index += 1;
        }
        // Segment sizes say where even the first operands are.
        while layout.segmented && index > 0 {
            index -= 1;
            if let Source::Operand(group) = layout.sources[index] {
                layout.sources[index] = Source::Group(group);
            }
        }
        layout
    }

    const fn add(&mut self, index: usize, field: &FieldDefinition) {
        self.sources[index] = match (field.operands, field.results) {
            (Arity::Zero, Arity::Zero) => Source::Nowhere,
            (Arity::Zero, _) => Source::Results,
            (Arity::One, _) if self.flexible.is_none() => Source::Operand(self.groups as u8),
            _ => Source::Group(self.groups as u8),
        };
        self.successor[index] = self.successors as u8;
        if matches!(field.operands, Arity::Optional | Arity::Variadic) {
            self.segmented = self.flexible.is_some();
            self.flexible = Some(self.groups);
        }
        self.groups += !matches!(field.operands, Arity::Zero) as usize;
        self.successors += matches!(field.successors, Arity::One) as usize;
        self.more_successors |= matches!(field.successors, Arity::Variadic);
        if !matches!(field.results, Arity::Zero) {
            self.results = field.results;
        }
    }

    #[inline]
    pub(crate) fn omits(&self, field: usize) -> bool {
        self.omitted >> field & 1 == 1
    }
}

const fn contains(names: &[&str], name: &str) -> bool {
    let [first, rest @ ..] = names else { return false };
    equal(first.as_bytes(), name.as_bytes()) || contains(rest, name)
}

/// `==`, which can't be used on slices at compile time.
const fn equal(left: &[u8], right: &[u8]) -> bool {
    match (left, right) {
        ([a, left @ ..], [b, right @ ..]) => *a == *b && equal(left, right),
        _ => left.is_empty() && right.is_empty(),
    }
}

pub(super) static UNREGISTERED: Definition =
    Definition::new("", 0, &[], &[]).with(Traits::UNREGISTERED);

impl Definition {
    /// A definition that has all of `fields` but those named in `without`.
    pub(crate) const fn new(
        name: &'static str,
        variant: usize,
        fields: &'static [FieldDefinition],
        without: &[&str],
    ) -> Self {
        Self {
            name,
            variant,
            traits: Traits::NONE,
            regions: 0,
            fields,
            layout: FieldLayout::new(fields, without),
            syntax: "",
            format: OnceLock::new(),
            hooks: Hooks { verify: |_| Ok(()), custom: None, needs_generic: None, derived: None },
        }
    }

    pub(crate) const fn with(mut self, traits: Traits) -> Self {
        self.traits = self.traits.and(traits);
        self
    }

    pub(crate) const fn regions(mut self, count: usize) -> Self {
        self.regions = count;
        self
    }

    pub(crate) const fn syntax(mut self, syntax: &'static str) -> Self {
        self.syntax = syntax;
        self
    }

    pub(crate) const fn verify(mut self, hook: fn(Op<'_>) -> Check) -> Self {
        self.hooks.verify = hook;
        self
    }

    pub(crate) const fn custom(mut self, hook: fn(&mut Output<'_>, Op<'_>)) -> Self {
        self.hooks.custom = Some(hook);
        self
    }

    pub(crate) const fn generic_if(mut self, hook: fn(Op<'_>) -> bool) -> Self {
        self.hooks.needs_generic = Some(hook);
        self
    }

    pub(crate) const fn derived(mut self, hook: fn(&mut Output<'_>, Op<'_>)) -> Self {
        self.hooks.derived = Some(hook);
        self
    }

    /// The operation's full name, such as `acc.parallel`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whether the operation has any of `traits`.
    #[inline]
    pub fn has(&self, traits: Traits) -> bool {
        self.traits.0 & traits.0 != 0
    }
}

impl fmt::Debug for Definition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}
