use engine_core::{Launch, Runtime};
use engine_render::RenderModule;
use engine_render::text::{Font, TextCx, TextStyle};
use engine_resource::{Handle, ResourceCx, ResourceModule};

use super::{BLACK, area, dots, renderer, shown, sized};

#[test]
fn with_no_system_fonts_latin_is_drawn_and_the_rest_is_boxes() {
    let mut g = renderer();
    let latin = shown(&mut g, "Déjà vu", sized(20.0));
    assert_eq!(g.typesetter().measure("a漢", &sized(20.0)).missing_glyphs, 0);
    g.typesetter().set_system_fonts(false);
    assert_eq!(shown(&mut g, "Déjà vu", sized(20.0)), latin);
    assert_eq!(g.typesetter().measure("a漢\t字 ١٢\n", &sized(20.0)).missing_glyphs, 4);
    assert_eq!(dots(&shown(&mut g, "漢", sized(8.0))), "#### #..# #..# #..# #..# ####");
    assert!(
        area(&shown(&mut g, "\u{200B}\u{200F}\t\u{FE0F}", sized(20.0)), |it| it != BLACK).is_none()
    );
}

#[test]
fn the_language_picks_the_forms_of_ideographs_and_the_games_fallback() {
    let mut g = renderer();
    let mut in_language = |tag: &str| {
        g.typesetter().set_language(tag);
        shown(&mut g, "直骨", sized(50.0))
    };
    let (japanese, chinese) = (in_language("ja"), in_language("zh_CN"));
    assert_ne!(japanese, chinese);
    assert_eq!(in_language("ja-JP"), japanese);

    let serif = g.typesetter().system_font("Noto Serif CJK JP").unwrap();
    let sans = g.typesetter().system_font("Noto Sans CJK JP").unwrap();
    assert_eq!(g.typesetter().system_font("No Such Family"), None);
    g.typesetter().add_fallback("zh", sans);
    g.typesetter().add_fallback("JA", serif);
    // The baseline is that of the text's own font, so only the shapes are compared.
    let [fallen_back, chosen] =
        [sized(50.0), sized(50.0).font(serif)].map(|it| dots(&shown(&mut g, "直骨", it)));
    assert_eq!(fallen_back, chosen);
    assert_ne!(shown(&mut g, "直骨", sized(50.0)), japanese);
}

#[test]
fn a_font_is_an_asset_and_can_be_the_default_by_config() {
    let data = tempfile::tempdir().unwrap();
    std::fs::write(data.path().join("bold.ttf"), notosans::BOLD_TTF).unwrap();
    std::fs::write(data.path().join("italic.ttf"), notosans::ITALIC_TTF).unwrap();
    let launch = Launch::new("test")
        .headless(true)
        .set("resource.dir", data.path().to_str().unwrap())
        .set("text.font", "bold.ttf")
        .set("text.size", "50");
    let mut runtime = Runtime::new(launch.set("render.backend", "software"));
    runtime.add(ResourceModule::default());
    runtime.add(RenderModule::default());
    runtime.start().unwrap();
    let cx = runtime.cx_mut();
    let sans = sized(50.0).font(Font::SANS);
    let [bold, italic] =
        [sans.bold(), sans.italic()].map(|it| cx.typesetter().measure("Wide", &it));
    assert_ne!(bold, italic);
    let style = TextStyle::new().font(Handle::of("italic.ttf"));
    assert_eq!(cx.typesetter().measure("Wide", &style), bold);
    let font = cx.load_now::<Font>("italic.ttf").unwrap();
    assert_eq!(cx.typesetter().measure("Wide", &style), italic);
    cx.assets_mut().unload(font);
    runtime.step().unwrap();
    assert_eq!(runtime.cx_mut().typesetter().measure("Wide", &style), bold);
}

#[test]
fn a_cut_or_foreign_font_is_an_error() {
    for length in [0, 3, 12, 100, 5000, notosans::REGULAR_TTF.len() - 9] {
        assert!(Font::from_bytes(&notosans::REGULAR_TTF[..length]).is_err(), "{length}");
    }
    assert!(Font::from_bytes(*b"wOF2....").unwrap_err().to_string().contains("WOFF"));
}

#[test]
fn hebrew_falls_back_to_a_plain_font_in_any_language() {
    let mut typesetter = engine_render::text::Typesetter::new();
    let plain = sized(50.0).font(typesetter.system_font("Noto Sans Hebrew").unwrap());
    for language in ["", "he", "ja"] {
        typesetter.set_language(language);
        let [found, wanted] = [sized(50.0), plain].map(|it| typesetter.measure("שלום", &it).size.x);
        assert_eq!(found, wanted, "{language}");
    }
}

#[test]
fn fallbacks_come_from_the_config_and_a_missing_file_is_named() {
    let start = |fonts: &str| {
        let launch = crate::support::headless("software").set("text.system_fonts", "false");
        let mut runtime = crate::support::runtime(launch.set("text.fallbacks.ja", fonts));
        runtime.start().map_err(|error| format!("{error:#}"))?;
        Ok::<_, String>(runtime.cx_mut().typesetter().measure("★", &sized(10.0)).missing_glyphs)
    };
    assert_eq!([start("[]"), start("[pixel]")], [Ok(1), Ok(0)]);
    let error = start("[gone.ttf]").unwrap_err();
    assert!(error.contains("text.fallbacks") && error.contains("gone.ttf"), "{error}");
}
