//! The one table of diagnostic codes, a file for each stage that reports them.
//!
//! A code's identifier never changes its meaning, and is never used again once it is retired.

/// Declares codes as `ID CONSTANT "name" Class;`, each under a one-line statement of its rule.
macro_rules! codes {
    ($($(#[doc = $rule:literal])+ $id:ident $constant:ident $name:literal $class:ident;)*) => {
        $(
            $(#[doc = $rule])+
            pub static $constant: $crate::source::Code = $crate::source::Code {
                id: stringify!($id),
                name: $name,
                class: $crate::source::Class::$class,
            };
        )*

        /// Every code of this stage.
        pub static ALL: &[&$crate::source::Code] = &[$(&$constant),*];
    };
}

pub mod c;
pub mod lower;
pub mod preprocess;
pub mod rules;
pub mod syntax;
