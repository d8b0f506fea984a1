//! The macros that declare operations and the enumerations that they carry.

/// Declares an operation, or a family of operations that share their fields.
///
/// A field is `name: Type = role`, with a role from [`super::field`], and may end in `=> default`.
/// Operands are in MLIR's order. After `is` come the name, or the family's members, and then calls
/// that complete the [`Definition`](crate::ir::Definition). Last, `where` names a function that checks
/// the operation's own rules, given the operation and its parts, which obey their declarations.
macro_rules! operation {
    (
        $(#[$doc:meta])* $name:ident $fields:tt
        is $mnemonic:literal $(.$method:ident($($argument:expr),*))*
        $(where $rules:expr)?
    ) => {
        operation!(@struct $(#[$doc])* $name [] [] [$($rules)?] $fields);
        const _: () = {
            static DEFINITIONS: [$crate::ir::Definition; 1] =
                [$crate::ir::Definition::new($mnemonic, 0, $name::FIELDS, &[]).verify($name::verify)$(.$method($($argument),*))*];
            impl $name {
                pub(crate) const DEFINITIONS: &[$crate::ir::Definition] = &DEFINITIONS;
            }
        };
    };
    (
        $(#[$doc:meta])* $name:ident $fields:tt
        is $kind:ident {
            $($variant:ident = $mnemonic:literal $(without [$($omitted:ident),*])?
                $(.$own_method:ident($($own_argument:expr),*))*,)*
        } $(.$method:ident($($argument:expr),*))*
        $(where $rules:expr)?
    ) => {
        operation!(@struct $(#[$doc])* $name [kind: $kind] [$($($($omitted)*)?)*] [$($rules)?] $fields);

        #[doc = concat!("Which operation a [`", stringify!($name), "`] is.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $kind {
            $(#[doc = concat!("`", $mnemonic, "`.")] $variant,)*
        }

        impl $kind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The kind of `op`, if it is of this family.
            #[inline]
            pub fn of(op: $crate::ir::Op<'_>) -> Option<Self> {
                $name::is(op).then(|| Self::ALL[op.definition().variant])
            }
        }

        impl Default for $kind {
            fn default() -> Self {
                Self::ALL[0]
            }
        }

        const _: () = {
            use $crate::ir::Definition;
            const fn member(name: &'static str, kind: $kind, without: &[&str]) -> Definition {
                Definition::new(name, kind as usize, $name::FIELDS, without).verify($name::verify)$(.$method($($argument),*))*
            }
            static DEFINITIONS: [Definition; $kind::ALL.len()] = [$(
                member($mnemonic, $kind::$variant, &[$($(stringify!($omitted)),*)?])
                    $(.$own_method($($own_argument),*))*,
            )*];
            impl $name {
                pub(crate) const DEFINITIONS: &[Definition] = &DEFINITIONS;
            }
        };
    };
    (
        @struct $(#[$doc:meta])* $name:ident [$($tag:ident: $kind:ident)?] [$($omitted:ident)*] [$($rules:expr)?]
        { $($(#[$field_doc:meta])* $field:ident: $ty:ty = $role:expr $(=> $default:expr)?),* $(,)? }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $(
                /// Which operation of the family it is. Fields that this one lacks are ignored.
                pub $tag: $kind,
            )?
            $(
                $(#[$field_doc])*
                #[doc = concat!("\nDeclared as `", stringify!($role), "`.")]
                pub $field: $ty,
            )*
        }

        impl Default for $name {
            #[inline]
            fn default() -> Self {
                Self { $($tag: $kind::default(),)? $($field: operation!(@default $($default)?),)* }
            }
        }

        #[allow(unused_mut, unused_variables, reason = "an operation may have no fields")]
        impl $name {
            const FIELDS: &[$crate::ir::FieldDefinition] = &[$($role.define::<$ty>(stringify!($field))),*];

            /// Creates the operation at the builder's insertion point. Its regions start empty.
            #[inline]
            pub fn build(&self, builder: &mut $crate::ir::Builder) -> $crate::ir::Operation {
                let definition = &Self::DEFINITIONS[0 $(+ self.$tag as usize)?];
                let mut writer = $crate::dialect::field::Writer::new(builder, definition);
                let some_are_omitted = !stringify!($($omitted)*).is_empty();
                $(writer.field($role, &self.$field, some_are_omitted);)*
                writer.finish(const { $crate::dialect::field::may_be_segmented(Self::FIELDS) })
            }

            /// Creates the operation, and gives its first result.
            #[inline]
            pub fn value(&self, builder: &mut $crate::ir::Builder) -> $crate::ir::Value {
                let operation = self.build(builder);
                builder.result(operation)
            }

            /// Whether `op` is such an operation.
            #[inline]
            pub fn is(op: $crate::ir::Op<'_>) -> bool {
                let definition = op.definition();
                Self::DEFINITIONS.get(definition.variant).is_some_and(|own| std::ptr::eq(own, definition))
            }

            /// The parts of an operation, unless it is stale, malformed or of another kind.
            pub fn read(context: &$crate::ir::Context, operation: $crate::ir::Operation) -> Option<Self> {
                Self::of(context.op(operation).ok()?)
            }

            /// The parts of `op`, unless it is malformed or of another kind.
            #[inline]
            pub fn of(op: $crate::ir::Op<'_>) -> Option<Self> {
                let mut reader = Self::is(op).then(|| $crate::dialect::field::Reader::new(op))?;
                Some(Self { $($tag: $kind::of(op)?,)? $($field: reader.field($role)?,)* })
            }

            /// Compiled for each declaration, so that the checks of its fields are straight code.
            fn verify(op: $crate::ir::Op<'_>) -> $crate::ir::Check {
                let mut reader = $crate::dialect::field::Reader::new(op);
                let parts = Self {
                    $($tag: $kind::ALL[op.definition().variant],)?
                    $($field: reader.checked_field($role)?,)*
                };
                $(($rules as fn($crate::ir::Op<'_>, &Self) -> $crate::ir::Check)(op, &parts)?;)?
                Ok(())
            }
        }
    };
    (@default) => { Default::default() };
    (@default $default:expr) => { $default };
}

/// Declares an enumeration that is stored as an attribute: as its number, or as its keyword
/// between two strings. The short form shows the keyword, and the first case is the default.
macro_rules! enumeration {
    ($(#[$doc:meta])* $name:ident as number { $($case:ident = $number:literal $keyword:literal),* $(,)? }) => {
        enumeration!(@define $(#[$doc])* $name {
            $($case $keyword $crate::ir::AttributeKind::Integer($crate::ir::Type::I64, $number),)*
        });
    };
    ($(#[$doc:meta])* $name:ident in $open:literal $close:literal { $($case:ident = $keyword:literal),* $(,)? }) => {
        enumeration!(@define $(#[$doc])* $name {
            $($case $keyword $crate::ir::AttributeKind::Opaque(
                std::borrow::Cow::Borrowed(concat!($open, $keyword, $close))
            ),)*
        });
    };
    (@define $(#[$doc:meta])* $name:ident { $($case:ident $keyword:literal $stored:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $(#[doc = concat!("`", $keyword, "`.")] $case,)*
        }

        impl $name {
            /// Every case.
            pub const ALL: &[Self] = &[$(Self::$case),*];
            const STORED: &[$crate::ir::AttributeKind] = &[$($stored),*];

            /// MLIR's word for it.
            pub fn keyword(self) -> &'static str {
                [$($keyword),*][self as usize]
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::ALL[0]
            }
        }

        impl $crate::dialect::attribute::Encode for $name {
            fn encode(&self, context: &mut $crate::ir::Context) -> $crate::ir::Attribute {
                context.constant_attribute(&Self::STORED[*self as usize])
            }

            fn decode(context: &$crate::ir::Context, attribute: $crate::ir::Attribute) -> Option<Self> {
                let kind = context.attribute_kind(attribute);
                Self::STORED.iter().position(|stored| stored == kind).map(|index| Self::ALL[index])
            }

            fn print(out: &mut $crate::ir::Output<'_>, context: &$crate::ir::Context, attribute: $crate::ir::Attribute) {
                out.text(Self::decode(context, attribute).map_or("?", Self::keyword));
            }
        }
    };
}
