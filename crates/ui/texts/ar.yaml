# The texts of the ready-made screens. Model-written; no native speaker has reviewed them.
ui.play: العب
ui.new_game: لعبة جديدة
ui.continue: متابعة
ui.resume: استئناف
ui.restart: إعادة البدء
ui.main_menu: القائمة الرئيسية
ui.credits: فريق العمل
ui.options: الإعدادات
ui.quit: خروج
ui.menu: القائمة
ui.paused: إيقاف مؤقت
ui.back: رجوع
ui.yes: نعم
ui.no: لا
ui.ok: حسنًا
ui.cancel: إلغاء
ui.sure: هل أنت متأكد؟
ui.lose_progress: سيضيع أي تقدم غير محفوظ.
ui.reset: استعادة الافتراضي
ui.percent: "{0}%"
ui.save: حفظ اللعبة
ui.load: تحميل اللعبة
ui.slot.numbered: الخانة {0}
ui.slot.auto: حفظ تلقائي
ui.slot.empty: فارغة
ui.slot.damaged: تالفة
ui.slot.newer: حُفظت بإصدار أحدث من اللعبة
ui.slot.unreadable: تتعذر قراءتها
ui.slot.lost: ملف الحفظ هذا تالف، ولا توجد له نسخة سابقة.
ui.slot.restore_ask: ملف الحفظ هذا تالف. هل تريد العودة إلى نسخته السابقة ({0})؟
ui.slot.restore: استعادة
ui.slot.overwrite_ask: هل تريد الحفظ فوق هذا الملف؟
ui.slot.overwrite: استبدال
ui.slot.delete_ask: هل تريد حذف ملف الحفظ هذا؟ لا يمكن التراجع عن ذلك.
ui.slot.delete: حذف
ui.slot.saved: تم حفظ اللعبة.
ui.slot.failed: لم تنجح العملية
ui.slot.disk_full: القرص ممتلئ. أفرغ بعض المساحة ثم حاول مجددًا.
ui.slot.read_only: تتعذر الكتابة في مجلد الحفظ.
ui.age.now: الآن
ui.age.minutes: "{0, plural, zero {الآن} one {قبل دقيقة} two {قبل دقيقتين} few {قبل # دقائق} many {قبل # دقيقة} other {قبل # دقيقة}}"
ui.age.hours: "{0, plural, zero {الآن} one {قبل ساعة} two {قبل ساعتين} few {قبل # ساعات} many {قبل # ساعة} other {قبل # ساعة}}"
ui.age.days: "{0, plural, zero {اليوم} one {قبل يوم} two {قبل يومين} few {قبل # أيام} many {قبل # يومًا} other {قبل # يوم}}"
ui.video: العرض
ui.video.mode: وضع العرض
ui.video.windowed: نافذة
ui.video.borderless: بلا إطار
ui.video.fullscreen: ملء الشاشة
ui.video.monitor: الشاشة
ui.video.primary: الرئيسية
ui.video.size: حجم النافذة
ui.video.resolution: الدقة
ui.video.desktop: مثل سطح المكتب
ui.video.vsync: المزامنة الرأسية
ui.video.frame_cap: حد معدل الإطارات
ui.video.unlimited: بلا حد
ui.video.ui_scale: حجم الواجهة
ui.video.keep_ask: هل تريد إبقاء هذه الإعدادات؟
ui.video.reverting: التراجع بعد {0} ث.
ui.video.keep: إبقاء
ui.video.revert: تراجع
ui.audio: الصوت
ui.audio.mute: كتم الصوت
bus.master: مستوى الصوت العام
bus.music: الموسيقى
bus.effects: المؤثرات
ui.controls: التحكم
ui.controls.keyboard: لوحة المفاتيح والفأرة
ui.controls.pad: ذراع التحكم
ui.controls.player: اللاعب {0}
ui.controls.press_key: اضغط مفتاحًا أو زر فأرة.
ui.controls.press_pad: اضغط زرًا في ذراع التحكم أو حرّك عصا.
ui.controls.remove_hint: لإزالة {0} اضغطه مرة أخرى.
ui.controls.waiting: الإلغاء بعد {0} ث.
ui.controls.remove_ask: هل تريد إزالة {0} من هذا الإجراء؟
ui.controls.remove: إزالة
ui.controls.conflict: "{0} مستخدم بالفعل في:"
ui.controls.take: استخدامه هنا فقط
ui.controls.share: استخدامه لكليهما
ui.controls.dead_zone: المنطقة الميتة للعصا
ui.controls.reset_ask: ستعود كل عناصر التحكم إلى وضعها الافتراضي.
action.up: أعلى
action.down: أسفل
action.left: يسار
action.right: يمين
action.pause: إيقاف مؤقت
action.jump: قفز
action.confirm: تأكيد
control.Space: مسافة
control.Up: سهم أعلى
control.Down: سهم أسفل
control.Left: سهم يسار
control.Right: سهم يمين
control.MouseLeft: نقرة يسرى
control.MouseRight: نقرة يمنى
control.MouseMiddle: نقرة وسطى
control.MouseBack: زر الفأرة 4
control.MouseForward: زر الفأرة 5
control.WheelUp: العجلة أعلى
control.WheelDown: العجلة أسفل
control.WheelLeft: العجلة يسار
control.WheelRight: العجلة يمين
control.PadUp: زر الاتجاه أعلى
control.PadDown: زر الاتجاه أسفل
control.PadLeft: زر الاتجاه يسار
control.PadRight: زر الاتجاه يمين
control.LeftStickUp: العصا اليسرى أعلى
control.LeftStickDown: العصا اليسرى أسفل
control.LeftStickLeft: العصا اليسرى يسار
control.LeftStickRight: العصا اليسرى يمين
control.RightStickUp: العصا اليمنى أعلى
control.RightStickDown: العصا اليمنى أسفل
control.RightStickLeft: العصا اليمنى يسار
control.RightStickRight: العصا اليمنى يمين
ui.language: اللغة
ui.appearance: المظهر
ui.appearance.theme: السمة
ui.appearance.text_size: حجم النص
ui.appearance.reduced_motion: تقليل الحركة
ui.keyboard.shift: تبديل
ui.keyboard.space: مسافة
ui.keyboard.delete: حذف
ui.keyboard.line: سطر جديد
ui.keyboard.done: تم
theme.dark: داكنة
theme.light: فاتحة
theme.high_contrast: تباين عالٍ
