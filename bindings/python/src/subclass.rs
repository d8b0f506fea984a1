//! The classes for the common kinds of type and attribute.

/// Gives `$base` the methods that types and attributes share, declares its subclasses, and defines
/// `$base::object`, which picks the first that fits.
///
/// `$base` has a method `is`, which tests what it stands for.
macro_rules! subclasses {
    (
        $base:ident($core:ty, $handle:ty), from text by $parse:ident, to text by $spell:ident => {
            $($own_methods:tt)*
        }
        $($(#[$doc:meta])* $class:ident if $pattern:pat => { $($methods:tt)* })*
    ) => {
        #[pymethods]
        impl $base {
            #[new]
            fn cast(py: Python<'_>, other: &Self) -> Self {
                Self(Held::new(other.0.context(py), other.0.handle.core()))
            }

            /// What MLIR spells as `asm`.
            #[staticmethod]
            #[pyo3(signature = (asm, context=None))]
            fn parse<'py>(py: Python<'py>, asm: &str, context: Given<'py>) -> Made<'py> {
                let context = Context::resolve(py, context)?;
                let parsed = context.get().with(|state| Ok(state.$parse(asm)))?;
                Self::object(&context, parsed.map_err(|error| parse_error(py, error))?)
            }

            #[getter]
            fn context(&self) -> &Py<Context> {
                &self.0.context
            }

            fn __str__(&self) -> PyResult<String> {
                self.0.with(|state, it| Ok(state.$spell(it).into()))
            }

            fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
                Ok(format!("{}({})", slf.get_type().name()?, slf.get().__str__()?))
            }

            #[getter(_CAPIPtr)]
            fn capsule<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
                self.0.handle.to_capsule(py)
            }

            #[staticmethod]
            #[pyo3(name = "_CAPICreate")]
            fn from_capsule<'py>(capsule: &Bound<'py, PyCapsule>) -> Made<'py> {
                <$handle>::from_capsule(capsule).and_then(|(context, it)| Self::object(&context, it))
            }

            $($own_methods)*
        }

        $(
            $(#[$doc])*
            #[pyclass(frozen, extends = $base, module = "accir.ir")]
            pub struct $class;

            #[pymethods]
            impl $class {
                #[new]
                fn cast(py: Python<'_>, other: &$base) -> PyResult<PyClassInitializer<Self>> {
                    if !Self::isinstance(other)? {
                        let text = other.__str__()?;
                        let class = stringify!($class);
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
                let py = context.py();
                let base = Self(Held::new(context, core));
                $(if $class::isinstance(&base)? {
                    let parts = PyClassInitializer::from(base).add_subclass($class);
                    return Bound::new(py, parts).map(Bound::into_super);
                })*
                Bound::new(py, base)
            }
        }
    };
}
