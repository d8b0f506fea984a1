//! Attributes. Those with no class of their own are made from their text.

use accir::ir::{self, AttributeKind as Kind, Symbol};
use accir_c::{AccirAttribute, Error, Handle};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::context::Context;
use crate::error::{parse_error, raise};
use crate::frontend::Text;
use crate::held::{Held, InCapsule};
use crate::list::position;
use crate::types::Type;

type Given<'py> = Option<Bound<'py, Context>>;
type Made<'py> = PyResult<Bound<'py, Attribute>>;

/// A constant. Equal attributes of one context compare equal.
#[pyclass(frozen, subclass, eq, hash, module = "accir.ir")]
#[derive(PartialEq, Hash)]
pub struct Attribute(pub Held<AccirAttribute>);

impl Attribute {
    pub fn make<'py>(
        context: &Bound<'py, Context>,
        kind: impl FnOnce(&mut ir::Context) -> Kind,
    ) -> Made<'py> {
        let attribute = context.get().with(|state| {
            let kind = kind(state);
            Ok(state.intern_attribute(kind))
        })?;
        Self::object(context, attribute)
    }

    fn number<'py>(
        ty: &Bound<'py, Type>,
        make: impl FnOnce(&mut ir::Context, ir::Type) -> Option<ir::Attribute>,
    ) -> Made<'py> {
        let unfit = || Error::invalid("the number does not fit the type");
        let attribute = ty.get().0.with(|state, ty| make(state, ty).ok_or_else(unfit))?;
        Self::object(ty.get().0.context(ty.py()), attribute)
    }

    fn is(&self, test: fn(&Kind) -> bool) -> PyResult<bool> {
        self.0.with(|state, attribute| Ok(test(state.attribute_kind(attribute))))
    }
}

/// Gives what `$pattern` finds in an object of a subclass.
macro_rules! read {
    ($object:ident, |$state:pat_param, $pattern:pat_param| $value:expr) => {
        $object.as_super().get().0.with(|state, it| match (&*state, state.attribute_kind(it)) {
            ($state, $pattern) => Ok($value),
            _ => Err(Error::invalid("the attribute is of another kind")),
        })
    };
}

subclasses! {
    Attribute(ir::Attribute, AccirAttribute), from text by parse_attribute, to text by attribute_spelling => {
        /// The type of a number or of dense elements, and otherwise `none`.
        #[getter]
        fn r#type<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Type>> {
            let ty = self.0.with(|state, attribute| Ok(state.attribute_type(attribute)))?;
            Type::object(self.0.context(py), ty.unwrap_or_default())
        }
    }

    /// `unit`.
    UnitAttr if Kind::Unit => {
        #[staticmethod]
        #[pyo3(signature = (context=None))]
        fn get<'py>(py: Python<'py>, context: Given<'py>) -> Made<'py> {
            Attribute::object(&Context::resolve(py, context)?, ir::Attribute::UNIT)
        }
    }

    /// `true` or `false`.
    BoolAttr if Kind::Integer(ir::Type::I1, _) => {
        #[staticmethod]
        #[pyo3(signature = (value, context=None))]
        fn get<'py>(py: Python<'py>, value: bool, context: Given<'py>) -> Made<'py> {
            Attribute::parse(py, &value.to_string(), context)
        }

        #[getter]
        fn value(slf: &Bound<'_, Self>) -> PyResult<bool> {
            read!(slf, |_, &Kind::Integer(_, value)| value != 0)
        }

        fn __bool__(slf: &Bound<'_, Self>) -> PyResult<bool> {
            Self::value(slf)
        }
    }

    /// An integer or an index.
    IntegerAttr if Kind::Integer(..) => {
        #[staticmethod]
        fn get<'py>(r#type: &Bound<'py, Type>, value: i128) -> Made<'py> {
            Attribute::number(r#type, |state, ty| state.checked_integer_attribute(ty, value))
        }

        #[getter]
        fn value(slf: &Bound<'_, Self>) -> PyResult<i128> {
            read!(slf, |_, &Kind::Integer(_, value)| value)
        }

        fn __int__(slf: &Bound<'_, Self>) -> PyResult<i128> {
            Self::value(slf)
        }
    }

    /// A floating-point number.
    FloatAttr if Kind::Float(..) => {
        #[staticmethod]
        fn get<'py>(r#type: &Bound<'py, Type>, value: f64) -> Made<'py> {
            Attribute::number(r#type, |state, ty| state.rounded_float_attribute(ty, value))
        }

        #[getter]
        fn value(slf: &Bound<'_, Self>) -> PyResult<f64> {
            slf.as_super().get().0.with(|state, it| Ok(state.float_value(it).unwrap_or(f64::NAN)))
        }

        fn __float__(slf: &Bound<'_, Self>) -> PyResult<f64> {
            Self::value(slf)
        }
    }

    /// A string of any bytes.
    StringAttr if Kind::String(_) => {
        #[staticmethod]
        #[pyo3(signature = (value, context=None))]
        fn get<'py>(py: Python<'py>, value: Text, context: Given<'py>) -> Made<'py> {
            Attribute::make(&Context::resolve(py, context)?, |state| Kind::String(state.text(value)))
        }

        #[getter]
        fn value(slf: &Bound<'_, Self>) -> PyResult<String> {
            String::from_utf8(Self::value_bytes(slf)?).map_err(|why| raise(Error::invalid(why)))
        }

        #[getter]
        fn value_bytes(slf: &Bound<'_, Self>) -> PyResult<Vec<u8>> {
            read!(slf, |state, &Kind::String(text)| state.bytes(text).to_vec())
        }
    }

    /// A reference to a symbol.
    FlatSymbolRefAttr if Kind::Symbol(_) => {
        #[staticmethod]
        #[pyo3(signature = (value, context=None))]
        fn get<'py>(py: Python<'py>, value: &str, context: Given<'py>) -> Made<'py> {
            let context = Context::resolve(py, context)?;
            Attribute::make(&context, |state| Kind::Symbol(state.symbol(value)))
        }

        #[getter]
        fn value(slf: &Bound<'_, Self>) -> PyResult<String> {
            read!(slf, |state, &Kind::Symbol(Symbol(name))| {
                String::from_utf8_lossy(state.bytes(name)).into()
            })
        }
    }

    /// A type as an attribute.
    TypeAttr if Kind::Type(_) => {
        #[staticmethod]
        fn get<'py>(py: Python<'py>, value: &Type) -> Made<'py> {
            Attribute::make(value.0.context(py), |_| Kind::Type(value.0.handle.core()))
        }

        #[getter]
        fn value<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, Type>> {
            let ty = read!(slf, |_, &Kind::Type(ty)| ty)?;
            Type::object(slf.as_super().get().0.context(slf.py()), ty)
        }
    }

    /// A list of attributes.
    ArrayAttr if Kind::Array(_) => {
        #[staticmethod]
        #[pyo3(signature = (attributes, context=None))]
        fn get<'py>(
            py: Python<'py>,
            attributes: Vec<Bound<'py, Attribute>>,
            context: Given<'py>,
        ) -> Made<'py> {
            let context = Context::resolve(py, context)?;
            let items = attributes.iter().map(|item| item.get().0.core_in(context.as_unbound()));
            let items = items.collect::<PyResult<_>>()?;
            Attribute::make(&context, |_| Kind::Array(items))
        }

        fn __len__(slf: &Bound<'_, Self>) -> PyResult<usize> {
            read!(slf, |_, Kind::Array(items)| items.len())
        }

        fn __getitem__<'py>(slf: &Bound<'py, Self>, index: isize) -> Made<'py> {
            let item = read!(slf, |_, Kind::Array(items)| items[position(index, items.len())?])?;
            Attribute::object(slf.as_super().get().0.context(slf.py()), item)
        }
    }

    /// `array<i32: ...>`, as `operandSegmentSizes` is.
    DenseI32ArrayAttr if Kind::DenseArray(ir::Type::I32, _) => {
        #[staticmethod]
        #[pyo3(signature = (values, context=None))]
        fn get<'py>(py: Python<'py>, values: Vec<i32>, context: Given<'py>) -> Made<'py> {
            let kind = Kind::DenseArray(ir::Type::I32, values.into_iter().map(i64::from).collect());
            Attribute::make(&Context::resolve(py, context)?, |_| kind)
        }

        fn __len__(slf: &Bound<'_, Self>) -> PyResult<usize> {
            read!(slf, |_, Kind::DenseArray(_, items)| items.len())
        }

        fn __getitem__(slf: &Bound<'_, Self>, index: isize) -> PyResult<i64> {
            read!(slf, |_, Kind::DenseArray(_, items)| items[position(index, items.len())?])
        }
    }
}
