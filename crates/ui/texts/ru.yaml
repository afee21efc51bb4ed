# The texts of the ready-made screens. Model-written; no native speaker has reviewed them.
ui.play: Играть
ui.new_game: Новая игра
ui.continue: Продолжить
ui.resume: Продолжить
ui.restart: Начать заново
ui.main_menu: Главное меню
ui.credits: Авторы
ui.options: Настройки
ui.quit: Выйти
ui.menu: Меню
ui.paused: Пауза
ui.back: Назад
ui.yes: Да
ui.no: Нет
ui.ok: ОК
ui.cancel: Отмена
ui.sure: Вы уверены?
ui.lose_progress: Несохранённый прогресс будет потерян.
ui.reset: Сбросить
ui.percent: "{0} %"
ui.save: Сохранить игру
ui.load: Загрузить игру
ui.slot.numbered: Ячейка {0}
ui.slot.auto: Автосохранение
ui.slot.empty: Пусто
ui.slot.damaged: Повреждено
ui.slot.newer: Сохранено в более новой версии игры
ui.slot.unreadable: Не удаётся прочитать
ui.slot.lost: Сохранение повреждено, а предыдущей версии нет.
ui.slot.restore_ask: Сохранение повреждено. Вернуться к предыдущей версии ({0})?
ui.slot.restore: Восстановить
ui.slot.overwrite_ask: Заменить это сохранение текущей игрой?
ui.slot.overwrite: Перезаписать
ui.slot.delete_ask: Удалить это сохранение? Отменить удаление нельзя.
ui.slot.delete: Удалить
ui.slot.saved: Игра сохранена.
ui.slot.failed: Не получилось
ui.slot.disk_full: Диск заполнен. Освободите место и повторите попытку.
ui.slot.read_only: Нет доступа для записи в папку сохранений.
ui.age.now: только что
ui.age.minutes: "{0, plural, one {# минуту назад} few {# минуты назад} many {# минут назад} other {# минуты назад}}"
ui.age.hours: "{0, plural, one {# час назад} few {# часа назад} many {# часов назад} other {# часа назад}}"
ui.age.days: "{0, plural, one {# день назад} few {# дня назад} many {# дней назад} other {# дня назад}}"
ui.video: Экран
ui.video.mode: Режим экрана
ui.video.windowed: В окне
ui.video.borderless: Без рамки
ui.video.fullscreen: Во весь экран
ui.video.monitor: Монитор
ui.video.primary: Основной
ui.video.size: Размер окна
ui.video.resolution: Разрешение
ui.video.desktop: Как на рабочем столе
ui.video.vsync: Вертикальная синхронизация
ui.video.frame_cap: Предел частоты кадров
ui.video.unlimited: Без ограничения
ui.video.ui_scale: Масштаб интерфейса
ui.video.keep_ask: Оставить эти настройки?
ui.video.reverting: Возврат через {0} с.
ui.video.keep: Оставить
ui.video.revert: Вернуть
ui.audio: Звук
ui.audio.mute: Выключить звук
bus.master: Общая громкость
bus.music: Музыка
bus.effects: Эффекты
ui.controls: Управление
ui.controls.keyboard: Клавиатура и мышь
ui.controls.pad: Геймпад
ui.controls.player: Игрок {0}
ui.controls.press_key: Нажмите клавишу или кнопку мыши.
ui.controls.press_pad: Нажмите кнопку геймпада или отклоните стик.
ui.controls.remove_hint: Чтобы убрать «{0}», нажмите ещё раз.
ui.controls.waiting: Отмена через {0} с.
ui.controls.remove_ask: Убрать «{0}» из этого действия?
ui.controls.remove: Убрать
ui.controls.conflict: "«{0}» уже используется:"
ui.controls.take: Только здесь
ui.controls.share: Для обоих
ui.controls.dead_zone: Мёртвая зона стиков
ui.controls.reset_ask: Все настройки управления будут сброшены.
action.up: Вверх
action.down: Вниз
action.left: Влево
action.right: Вправо
action.pause: Пауза
action.jump: Прыжок
action.confirm: Подтвердить
control.Space: Пробел
control.Up: Стрелка вверх
control.Down: Стрелка вниз
control.Left: Стрелка влево
control.Right: Стрелка вправо
control.MouseLeft: ЛКМ
control.MouseRight: ПКМ
control.MouseMiddle: СКМ
control.MouseBack: Мышь 4
control.MouseForward: Мышь 5
control.WheelUp: Колесо вверх
control.WheelDown: Колесо вниз
control.WheelLeft: Колесо влево
control.WheelRight: Колесо вправо
control.PadUp: Крест. вверх
control.PadDown: Крест. вниз
control.PadLeft: Крест. влево
control.PadRight: Крест. вправо
control.LeftStickUp: Л. стик вверх
control.LeftStickDown: Л. стик вниз
control.LeftStickLeft: Л. стик влево
control.LeftStickRight: Л. стик вправо
control.RightStickUp: П. стик вверх
control.RightStickDown: П. стик вниз
control.RightStickLeft: П. стик влево
control.RightStickRight: П. стик вправо
ui.language: Язык
ui.appearance: Оформление
ui.appearance.theme: Тема
ui.appearance.text_size: Размер текста
ui.appearance.reduced_motion: Меньше анимации
ui.keyboard.shift: Регистр
ui.keyboard.space: Пробел
ui.keyboard.delete: Стереть
ui.keyboard.line: Новая строка
ui.keyboard.done: Готово
theme.dark: Тёмная
theme.light: Светлая
theme.high_contrast: Контрастная
