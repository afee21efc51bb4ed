use engine_spatial::prelude::*;
use engine_storage::Storage;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut index = UniformGrid::new(16.0);
    index.insert(Rect::new(0.0, 0.0, 16.0, 16.0), 7_u32);
    index.insert(Rect::new(90.0, 0.0, 16.0, 16.0), 8);
    let mut near = Vec::new();
    index.query_rect(Rect::new(4.0, 4.0, 30.0, 30.0), |item| near.push(item.value));

    Storage::open("saves")?.store("near", &near)?;
    let saved: Option<Vec<u32>> = Storage::open("saves")?.load("near")?;
    println!("the save holds {:?}", saved.unwrap_or_default());
    Ok(())
}
