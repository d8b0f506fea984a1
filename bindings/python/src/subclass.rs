//! The classes for the common kinds of type and attribute.

/// Declares subclasses of `$base`, and `$base::object`, which picks the first that fits.
///
/// `$base` has a method `is`, which tests what it stands for.
macro_rules! subclasses {
    ($base:ident($core:ty); $($(#[$doc:meta])* $class:ident if $pattern:pat => { $($methods:tt)* })*) => {
        $(
            $(#[$doc])*
            #[pyclass(frozen, extends = $base, module = "accir.ir")]
            pub struct $class;

            #[pymethods]
            impl $class {
                #[new]
                fn cast(py: Python<'_>, other: &$base) -> PyResult<PyClassInitializer<Self>> {
                    if !Self::isinstance(other)? {
                        let (text, class) = (other.__str__()?, stringify!($class));
                        return Err(PyValueError::new_err(format!("`{text}` is no {class}")));
                    }
                    Ok(PyClassInitializer::from($base::cast(py, other)).add_subclass(Self))
                }

                #[staticmethod]
                fn isinstance(other: &$base) -> PyResult<bool> {
                    other.is(|kind| matches!(kind, $pattern))
                }

                $($methods)*
            }
        )*

        impl $base {
            pub fn object<'py>(context: &Bound<'py, Context>, core: $core) -> PyResult<Bound<'py, Self>> {
                let (py, base) = (context.py(), Self(Held::new(context, core)));
                $(if $class::isinstance(&base)? {
                    let parts = PyClassInitializer::from(base).add_subclass($class);
                    return Bound::new(py, parts).map(Bound::into_super);
                })*
                Bound::new(py, base)
            }
        }
    };
}
