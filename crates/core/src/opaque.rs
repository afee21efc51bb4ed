//! `Debug` for types that hold closures, devices or much data.

/// Implements `Debug` as the type's name alone. Generic parameters come first, in brackets:
/// `opaque_debug!([M] Setup<'_, M>)`.
#[doc(hidden)]
#[macro_export]
macro_rules! opaque_debug {
    ($([$($parameters:tt)*])? $name:ident $($arguments:tt)*) => {
        impl<$($($parameters)*)?> ::std::fmt::Debug for $name $($arguments)* {
            fn fmt(&self, formatter: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                formatter.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}
