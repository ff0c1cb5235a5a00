export const videoEn = {
  add: "Add video",
  change: "Change video",
  title: (scene: number) => `Video for scene ${scene}`,
  file: "An MP4 or WebM file, up to 200 MB",
  replacement: "Another MP4 or WebM file, if you want to replace it",
  description: "What it shows",
  hint: "The video plays at the end of the scene. The AI teacher knows it only by your description.",
  remove: "Remove video",
  uploading: "Uploading",
};

export const videoZh: typeof videoEn = {
  add: "添加视频",
  change: "更换视频",
  title: (scene) => `第 ${scene} 个场景的视频`,
  file: "MP4 或 WebM 文件，最大 200 MB",
  replacement: "如需替换，请选择另一个 MP4 或 WebM 文件",
  description: "视频内容",
  hint: "视频会在这个场景的最后播放。AI 老师只能通过你的描述了解它。",
  remove: "移除视频",
  uploading: "正在上传",
};

export const videoReasonsZh = {
  NOT_A_VIDEO: "这个文件不是 MP4 或 WebM 视频。请先转换格式。",
  NOT_A_SLIDE: "只有已写好的幻灯片才能添加视频。",
  BAD_DESCRIPTION: "请用 1 到 600 个字描述视频。",
};
