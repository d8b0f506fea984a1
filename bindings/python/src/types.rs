//! Types. Those with no class of their own are made from their text.

use accir::ir::{self, FloatKind, Signature, TypeKind};
use accir_c::{AccirType, Handle};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::context::Context;
use crate::error::parse_error;
use crate::held::{Held, InCapsule};

type Given<'py> = Option<Bound<'py, Context>>;
type Made<'py> = PyResult<Bound<'py, Type>>;

/// A type. Equal types of one context compare equal.
#[pyclass(frozen, subclass, eq, hash, module = "accir.ir")]
#[derive(PartialEq, Hash)]
pub struct Type(pub Held<AccirType>);

impl Type {
    /// What a list of types stands for in `context`.
    pub fn cores(types: &[Bound<'_, Self>], context: &Py<Context>) -> PyResult<Vec<ir::Type>> {
        types.iter().map(|ty| ty.get().0.core_in(context)).collect()
    }

    fn is(&self, test: fn(&TypeKind) -> bool) -> PyResult<bool> {
        self.0.with(|state, ty| Ok(test(state.type_kind(ty))))
    }

    fn signature<'py>(
        &self,
        py: Python<'py>,
        part: fn(&Signature) -> &[ir::Type],
    ) -> PyResult<Vec<Bound<'py, Self>>> {
        let types =
            self.0.with(|state, ty| Ok(state.signature(ty).map_or(&[][..], part).to_vec()))?;
        types.into_iter().map(|ty| Self::object(self.0.context(py), ty)).collect()
    }
}

subclasses! {
    Type(ir::Type, AccirType), from text by parse_type, to text by type_spelling => {}

    /// A signless integer.
    IntegerType if TypeKind::Integer(_) => {
        #[staticmethod]
        #[pyo3(signature = (width, context=None))]
        fn get_signless<'py>(py: Python<'py>, width: u32, context: Given<'py>) -> Made<'py> {
            Type::parse(py, &format!("i{width}"), context)
        }

        #[getter]
        fn width(slf: &Bound<'_, Self>) -> PyResult<Option<u32>> {
            slf.as_super().get().0.with(|state, ty| Ok(state.integer_width(ty)))
        }
    }

    /// `index`.
    IndexType if TypeKind::Index => {
        #[staticmethod]
        #[pyo3(signature = (context=None))]
        fn get<'py>(py: Python<'py>, context: Given<'py>) -> Made<'py> {
            Type::object(&Context::resolve(py, context)?, ir::Type::INDEX)
        }
    }

    /// `f32`.
    F32Type if TypeKind::Float(FloatKind::F32) => {
        #[staticmethod]
        #[pyo3(signature = (context=None))]
        fn get<'py>(py: Python<'py>, context: Given<'py>) -> Made<'py> {
            Type::object(&Context::resolve(py, context)?, ir::Type::F32)
        }
    }

    /// `f64`.
    F64Type if TypeKind::Float(FloatKind::F64) => {
        #[staticmethod]
        #[pyo3(signature = (context=None))]
        fn get<'py>(py: Python<'py>, context: Given<'py>) -> Made<'py> {
            Type::object(&Context::resolve(py, context)?, ir::Type::F64)
        }
    }

    /// The type of a `func.func`.
    FunctionType if TypeKind::Function(_) => {
        #[staticmethod]
        #[pyo3(signature = (inputs, results, context=None))]
        fn get<'py>(
            py: Python<'py>,
            inputs: Vec<Bound<'py, Type>>,
            results: Vec<Bound<'py, Type>>,
            context: Given<'py>,
        ) -> Made<'py> {
            let context = Context::resolve(py, context)?;
            let inputs = Type::cores(&inputs, context.as_unbound())?;
            let results = Type::cores(&results, context.as_unbound())?;
            let ty = context.get().with(|state| Ok(state.function_type(&inputs, &results)))?;
            Type::object(&context, ty)
        }

        #[getter]
        fn inputs<'py>(slf: &Bound<'py, Self>) -> PyResult<Vec<Bound<'py, Type>>> {
            slf.as_super().get().signature(slf.py(), |signature| &signature.parameters)
        }

        #[getter]
        fn results<'py>(slf: &Bound<'py, Self>) -> PyResult<Vec<Bound<'py, Type>>> {
            slf.as_super().get().signature(slf.py(), |signature| &signature.results)
        }
    }
}
