//! Several components at once.

use crate::{Commands, Component, World, for_each_tuple};

/// A tuple of up to sixteen components. Mind the comma in a tuple of one: `(Player,)`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tuple of components",
    note = "write one component as `(component,)`; each needs `#[derive(Clone, Serialize)]`"
)]
pub trait Bundle: Sized {
    #[doc(hidden)]
    const LEN: usize;

    #[doc(hidden)]
    fn put_bundle(self, world: &mut World, index: usize);

    #[doc(hidden)]
    fn queue_bundle(self, commands: &mut Commands);

    #[doc(hidden)]
    fn declare_columns(world: &mut World);

    #[doc(hidden)]
    fn declare_queues(commands: &mut Commands, capacity: usize);
}

macro_rules! bundle {
    ($($Type:ident $value:ident),*) => {
        #[allow(unused_variables, reason = "the empty tuple")]
        impl<$($Type: Component),*> Bundle for ($($Type,)*) {
            const LEN: usize = <[&str]>::len(&[$(stringify!($value)),*]);

            #[inline]
            fn put_bundle(self, world: &mut World, index: usize) {
                let ($($value,)*) = self;
                $(world.put(index, $value);)*
            }

            #[inline]
            fn queue_bundle(self, commands: &mut Commands) {
                let ($($value,)*) = self;
                $(commands.put($value);)*
            }

            fn declare_columns(world: &mut World) {
                $(world.column_or_add::<$Type>();)*
            }

            fn declare_queues(commands: &mut Commands, capacity: usize) {
                $(commands.declare::<$Type>(capacity);)*
            }
        }
    };
}
bundle!();
for_each_tuple!(bundle);
