use engine_steam::*;

use crate::{events, failures, player};

#[test]
fn an_item_is_created_uploaded_with_progress_and_reaches_a_subscriber() {
    let (service, folder) = (FakeSteam::new(), tempfile::tempdir().unwrap());
    let [(_, mut author), (bo, mut reader)] = ["Ada", "Bo"].map(|name| player(&service, name));
    author.create_item();
    let [SteamEvent::ItemCreated { item, .. }] = events(&mut author)[..] else { panic!() };
    bo.set_subscribed(item, true);
    assert_eq!(events(&mut reader), [SteamEvent::SubscriptionsChanged]);
    assert_eq!((reader.subscriptions()[0].item(), reader.subscriptions()[0].dir()), (item, None));

    let update = ItemUpdate::new().title("Moon").content(folder.path());
    let empty = author.upload_item(item, update.clone()).unwrap_err().to_string();
    assert!(empty.contains(folder.path().to_str().unwrap()) && empty.ends_with("an empty folder"));
    let picture = folder.path().join("moon.png");
    std::fs::write(&picture, vec![0; 1 << 20]).unwrap();
    let large = author.upload_item(item, update.clone().preview(picture)).unwrap_err();
    assert!(large.to_string().contains("less than 1 MiB"));

    author.upload_item(item, update.clone()).unwrap();
    author.upload_item(item, update.clone()).unwrap();
    assert_eq!(failures(&mut author), [(SteamRequest::UploadItem, SteamError::Busy)]);
    assert_eq!(author.upload_progress().map(|it| it.fraction()), Some(0.5));
    let rest: Vec<_> = (0..10).flat_map(|_| events(&mut author)).collect();
    assert!(matches!(rest[..],
        [SteamEvent::UploadProgressed(_), .., SteamEvent::ItemUploaded { item: it, .. }] if it == item));
    assert_eq!(events(&mut reader), [SteamEvent::SubscriptionsChanged]);
    assert_eq!(reader.subscriptions()[0].dir(), Some(folder.path()));

    reader.upload_item(item, update).unwrap();
    let refused: Vec<_> = (0..10).flat_map(|_| failures(&mut reader)).collect();
    assert_eq!(refused, [(SteamRequest::UploadItem, SteamError::NotAllowed)]);
    assert_eq!(reader.upload_progress(), None);
}
