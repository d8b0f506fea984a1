//! The dialect's enumerations, and the attributes that it puts on other dialects' operations.

use std::ops::{BitOr, BitOrAssign};

use crate::dialect::attribute::{Encode, opaque_text};
use crate::dialect::field::*;
use crate::ir::{
    Attribute, AttributeKind, Context, FieldDefinition, Op, Operation, Result, Symbol,
};

enumeration! {
    /// What a clause is keyed by. `None` is for clauses before any `device_type`.
    DeviceType in "#acc.device_type<" ">" {
        None = "none", Star = "star", Default = "default", Host = "host", Multicore = "multicore",
        Nvidia = "nvidia", Radeon = "radeon",
    }
}

enumeration! {
    /// The clause that a data operation came from.
    DataClause in "#acc<data_clause " ">" {
        Copyin = "acc_copyin", CopyinReadonly = "acc_copyin_readonly", Copy = "acc_copy",
        Copyout = "acc_copyout", CopyoutZero = "acc_copyout_zero", Present = "acc_present",
        Create = "acc_create", CreateZero = "acc_create_zero", Delete = "acc_delete", Attach = "acc_attach",
        Detach = "acc_detach", NoCreate = "acc_no_create", Private = "acc_private",
        Firstprivate = "acc_firstprivate", Deviceptr = "acc_deviceptr", GetDeviceptr = "acc_getdeviceptr",
        UpdateHost = "acc_update_host", UpdateSelf = "acc_update_self", UpdateDevice = "acc_update_device",
        UseDevice = "acc_use_device", Reduction = "acc_reduction",
        DeclareDeviceResident = "acc_declare_device_resident", DeclareLink = "acc_declare_link",
        Cache = "acc_cache", CacheReadonly = "acc_cache_readonly",
    }
}

enumeration! {
    /// The operator of a reduction.
    ReductionOperator in "#acc.reduction_operator<" ">" {
        Add = "add", Mul = "mul", Max = "max", Min = "min", BitAnd = "iand", BitOr = "ior", BitXor = "xor",
        Eqv = "eqv", Neqv = "neqv", LogicalAnd = "land", LogicalOr = "lor",
    }
}

enumeration! {
    /// Which argument of `gang` an operand is.
    GangArgType in "#acc.gang_arg_type<" ">" { Num = "Num", Dim = "Dim", Static = "Static" }
}

enumeration! {
    /// The argument of a `default` clause.
    DefaultValue in "#acc<defaultvalue " ">" { Present = "present", None = "none" }
}

enumeration! {
    /// The compute construct that a loop is combined with.
    Combined in "#acc.combined_constructs<" "_loop>" { Parallel = "parallel", Serial = "serial", Kernels = "kernels" }
}

/// A set of data clause modifiers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Modifiers(u8);

impl Modifiers {
    /// No modifier.
    pub const NONE: Self = Self(0);
    /// `zero`.
    pub const ZERO: Self = Self(1);
    /// `readonly`.
    pub const READONLY: Self = Self(2);
    /// `alwaysin`.
    pub const ALWAYS_IN: Self = Self(4);
    /// `alwaysout`.
    pub const ALWAYS_OUT: Self = Self(8);
    /// `always`, which is both of the above.
    pub const ALWAYS: Self = Self(12);
    /// `capture`.
    pub const CAPTURE: Self = Self(16);

    const OPENING: &str = "#acc<data_clause_modifier ";
    const KEYWORDS: [(&str, Self); 7] = [
        ("always", Self::ALWAYS),
        ("zero", Self::ZERO),
        ("readonly", Self::READONLY),
        ("alwaysin", Self::ALWAYS_IN),
        ("alwaysout", Self::ALWAYS_OUT),
        ("capture", Self::CAPTURE),
        ("none", Self::NONE),
    ];

    /// Whether all of `other` are in the set.
    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Those that are in `other` too.
    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Modifiers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Modifiers {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Encode for Modifiers {
    fn encode(&self, context: &mut Context) -> Attribute {
        let (mut keywords, mut covered) = (Vec::new(), Self::NONE);
        for (keyword, modifier) in Self::KEYWORDS {
            if self.contains(modifier) && !covered.contains(modifier) {
                keywords.push(keyword);
                covered |= modifier;
            }
        }
        context.intern_attribute(AttributeKind::Opaque(
            format!("{}{}>", Self::OPENING, keywords.join(",")).into(),
        ))
    }

    fn decode(context: &Context, attribute: Attribute) -> Option<Self> {
        let list =
            opaque_text(context, attribute)?.strip_prefix(Self::OPENING)?.strip_suffix('>')?;
        list.split(',').try_fold(Self::NONE, |set, word| {
            Some(set | Self::KEYWORDS.iter().find(|known| known.0 == word.trim())?.1)
        })
    }
}

store! {
    Modifiers as Optional: FieldDefinition::EMPTY,
    |modifiers, writer| if *modifiers != Self::NONE { writer.attribute(0, modifiers) },
    |field| Some(decode(field, 0)?.unwrap_or_default());
}

/// The `acc.declare` attribute, which marks a global or a stack slot that a `declare` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Declare {
    /// The clause that names the variable.
    pub clause: DataClause,
    /// Whether the compiler supplied the directive.
    pub implicit: bool,
}

impl Declare {
    const NAME: &str = "acc.declare";

    /// Marks an operation.
    pub fn set(self, context: &mut Context, operation: Operation) -> Result<()> {
        let attribute = context.intern_attribute(AttributeKind::Opaque(self.spelling().into()));
        context.set_attribute(operation, Self::NAME, attribute)
    }

    /// The mark on an operation.
    pub fn of(op: Op<'_>) -> Option<Self> {
        let text = opaque_text(op.context(), op.attribute(Self::NAME)?)?;
        let mut all = DataClause::ALL
            .iter()
            .flat_map(|&clause| [false, true].map(|implicit| Self { clause, implicit }));
        all.find(|declare| declare.spelling() == text)
    }

    fn spelling(self) -> String {
        let implicit = if self.implicit { ", implicit = true" } else { "" };
        format!("#acc.declare<dataClause = {}{implicit}>", self.clause.keyword())
    }
}

/// The `acc.routine_info` attribute, which lists the [`Routine`](super::Routine)s of a function.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoutineInfo(pub Vec<Symbol>);

impl RoutineInfo {
    const NAME: &str = "acc.routine_info";

    /// Marks a function.
    pub fn set(&self, context: &mut Context, function: Operation) -> Result<()> {
        let kind = AttributeKind::Wrapped(context.text(Self::NAME), self.0.encode(context));
        let attribute = context.intern_attribute(kind);
        context.set_attribute(function, Self::NAME, attribute)
    }

    /// The mark on a function.
    pub fn of(function: Op<'_>) -> Option<Self> {
        match *function.context().attribute_kind(function.attribute(Self::NAME)?) {
            AttributeKind::Wrapped(_, routines) => {
                Vec::decode(function.context(), routines).map(Self)
            }
            _ => None,
        }
    }
}
