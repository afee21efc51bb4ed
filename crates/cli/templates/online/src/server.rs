// The dedicated server: the rules, with no window and no player of its own.

use engine::prelude::*;
use game::{Rules, TITLE, protocol, version};

fn main() -> Result {
    App::new(TITLE)
        .version(env!("CARGO_PKG_VERSION"))
        .headless()
        .flag("listen", "ADDR", "net.listen", "Listen here; 0.0.0.0:7777 serves other machines")
        .with(ServerModule::new(protocol()).listen(version()))
        .run(Rules)
}
