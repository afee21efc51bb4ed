# The texts of the ready-made screens. Model-written; no native speaker has reviewed them.
ui.play: 开始游戏
ui.new_game: 新游戏
ui.continue: 继续游戏
ui.resume: 返回游戏
ui.restart: 重新开始
ui.main_menu: 主菜单
ui.credits: 制作人员
ui.options: 设置
ui.quit: 退出
ui.menu: 菜单
ui.paused: 已暂停
ui.back: 返回
ui.yes: 是
ui.no: 否
ui.ok: 确定
ui.cancel: 取消
ui.sure: 确定吗？
ui.lose_progress: 未保存的进度将会丢失。
ui.reset: 恢复默认
ui.percent: "{0}%"
ui.save: 保存游戏
ui.load: 读取游戏
ui.slot.numbered: 存档 {0}
ui.slot.auto: 自动存档
ui.slot.empty: 空
ui.slot.damaged: 已损坏
ui.slot.newer: 由更新版本的游戏保存
ui.slot.unreadable: 无法读取
ui.slot.lost: 此存档已损坏，且没有上一个版本。
ui.slot.restore_ask: 此存档已损坏。要恢复到上一个版本（{0}）吗？
ui.slot.restore: 恢复
ui.slot.overwrite_ask: 要用当前进度覆盖此存档吗？
ui.slot.overwrite: 覆盖
ui.slot.delete_ask: 要删除此存档吗？此操作无法撤销。
ui.slot.delete: 删除
ui.slot.saved: 游戏已保存。
ui.slot.failed: 操作失败
ui.slot.disk_full: 磁盘已满。请释放空间后重试。
ui.slot.read_only: 无法写入存档文件夹。
ui.age.now: 刚刚
ui.age.minutes: "{0} 分钟前"
ui.age.hours: "{0} 小时前"
ui.age.days: "{0} 天前"
ui.video: 画面
ui.video.mode: 显示模式
ui.video.windowed: 窗口
ui.video.borderless: 无边框
ui.video.fullscreen: 全屏
ui.video.monitor: 显示器
ui.video.primary: 主显示器
ui.video.size: 窗口大小
ui.video.resolution: 分辨率
ui.video.desktop: 与桌面相同
ui.video.vsync: 垂直同步
ui.video.frame_cap: 帧率上限
ui.video.unlimited: 无限制
ui.video.ui_scale: 界面缩放
ui.video.keep_ask: 保留这些设置吗？
ui.video.reverting: 将在 {0} 秒后还原。
ui.video.keep: 保留
ui.video.revert: 还原
ui.audio: 声音
ui.audio.mute: 全部静音
bus.master: 主音量
bus.music: 音乐
bus.effects: 音效
ui.controls: 操作
ui.controls.keyboard: 键盘和鼠标
ui.controls.pad: 手柄
ui.controls.player: 玩家 {0}
ui.controls.press_key: 请按下按键或鼠标键。
ui.controls.press_pad: 请按下手柄按键或推动摇杆。
ui.controls.remove_hint: 再按一次“{0}”可将其移除。
ui.controls.waiting: 将在 {0} 秒后取消。
ui.controls.remove_ask: 要从此操作中移除“{0}”吗？
ui.controls.remove: 移除
ui.controls.conflict: “{0}”已用于：
ui.controls.take: 仅用于此处
ui.controls.share: 两者都用
ui.controls.dead_zone: 摇杆死区
ui.controls.reset_ask: 所有操作都将恢复默认。
action.up: 上
action.down: 下
action.left: 左
action.right: 右
action.pause: 暂停
action.jump: 跳跃
action.confirm: 确认
ui.binding.space: 空格
ui.binding.arrow: "{0, select, up {上方向键} down {下方向键} left {左方向键} other {右方向键}}"
ui.binding.mouse: "{0, select, left {鼠标左键} right {鼠标右键} middle {鼠标中键} back {鼠标 4} other {鼠标 5}}"
ui.binding.wheel: "{0, select, up {滚轮上} down {滚轮下} left {滚轮左} other {滚轮右}}"
ui.binding.d_pad: "{0, select, up {十字键上} down {十字键下} left {十字键左} other {十字键右}}"
ui.binding.left_stick: "{0, select, up {左摇杆上} down {左摇杆下} left {左摇杆左} other {左摇杆右}}"
ui.binding.right_stick: "{0, select, up {右摇杆上} down {右摇杆下} left {右摇杆左} other {右摇杆右}}"
ui.language: 语言
ui.appearance: 外观
ui.appearance.theme: 主题
ui.appearance.text_size: 文字大小
ui.appearance.reduced_motion: 减少动态效果
ui.keyboard.shift: 大小写
ui.keyboard.space: 空格
ui.keyboard.delete: 删除
ui.keyboard.line: 换行
ui.keyboard.done: 完成
theme.dark: 深色
theme.light: 浅色
theme.high_contrast: 高对比度
