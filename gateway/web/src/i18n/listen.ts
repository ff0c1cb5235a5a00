export const listenEn = {
  talk: "Ask by voice",
  howTo: (key: string) => `Hold to talk, or hold ${key}`,
  handsFree: "Hands-free: just start speaking",
  cancel: "Discard what I said",
  phases: { opening: "Opening the microphone…", listening: "Listening…", transcribing: "Writing it down…" },
  releaseToSend: "Let go to send.",
  tapToSend: "Press again to send.",
  downloading: "Downloading speech recognition",
  title: "Speech recognition",
  text: "Lets learners ask by voice. Classmesh keeps no recordings.",
  model: "Transcription model",
  services: {
    local: { name: "On this server", text: "Private and free. A model of 80 MB is downloaded on first use." },
    model: {
      name: "A transcription model",
      text: "OpenAI, FunASR or the like. Sends learners' recordings to it.",
    },
    off: { name: "Off", text: "Learners type their questions." },
  },
};

export const listenZh: typeof listenEn = {
  talk: "语音提问",
  howTo: (key) => `按住说话，或按住 ${key} 键`,
  handsFree: "免提：直接开口说话",
  cancel: "放弃刚才说的话",
  phases: { opening: "正在打开麦克风…", listening: "正在听…", transcribing: "正在转成文字…" },
  releaseToSend: "松开即发送。",
  tapToSend: "再按一次即发送。",
  downloading: "正在下载语音识别模型",
  title: "语音识别",
  text: "让学生用语音提问。Classmesh 不保存录音。",
  model: "转写模型",
  services: {
    local: { name: "在本服务器上", text: "私密且免费。首次使用时下载 80 MB 的模型。" },
    model: { name: "转写模型服务", text: "OpenAI、FunASR 等。学生的录音会发送给该服务。" },
    off: { name: "关闭", text: "学生打字提问。" },
  },
};

export const listenReasonsEn = {
  MICROPHONE_INSECURE: "The microphone is off because this page is not on HTTPS. You can type your question.",
  MICROPHONE_REFUSED: "The microphone is blocked. Allow it for this site in your browser, then try again.",
  MICROPHONE_MISSING: "No microphone was found. Connect one, or type your question.",
  MICROPHONE_FAILED: "The microphone could not be opened. Another app may be using it.",
  MICROPHONE_ECHO:
    "Other sounds keep setting off the microphone. Try headphones, or hold the button to talk.",
  NOTHING_HEARD: "No words were heard. Try again, closer to the microphone.",
  RECOGNITION_OFF: "Speech recognition is switched off for this school. You can type your question.",
  RECOGNITION_DOWNLOADING: "Speech recognition was still downloading when you spoke.",
};

export const listenReasonsZh = {
  MICROPHONE_INSECURE: "此页面未使用 HTTPS，因此麦克风不可用。你可以打字提问。",
  MICROPHONE_REFUSED: "麦克风已被禁止。请在浏览器中允许本网站使用麦克风，然后重试。",
  MICROPHONE_MISSING: "没有找到麦克风。请连接麦克风，或打字提问。",
  MICROPHONE_FAILED: "无法打开麦克风。可能有其他应用正在使用它。",
  MICROPHONE_ECHO: "其他声音反复触发麦克风。请戴上耳机，或按住按钮说话。",
  NOTHING_HEARD: "没有听到说话。请靠近麦克风再试一次。",
  RECOGNITION_OFF: "本校已关闭语音识别。你可以打字提问。",
  RECOGNITION_DOWNLOADING: "你说话时，语音识别模型还在下载。",
  RECOGNITION_UNAVAILABLE: "服务器暂时无法识别这种语言的语音。你可以打字提问。",
  RECOGNITION_BUSY: "同时说话的人太多了。请稍后重试。",
  RECOGNITION_FAILED: "语音识别意外停止。请检查服务器内存是否充足。",
  RECOGNITION_FAILING: "语音识别服务出错或过载。请稍后重试。",
  RECOGNITION_UNREACHABLE: "无法连接语音识别服务。请检查地址，并确认服务正在运行。",
  RECOGNITION_KEY_REFUSED: "语音识别服务拒绝了 API 密钥。请在设置中检查密钥。",
  RECOGNITION_NOT_FOUND: "语音识别服务没有这个模型。请检查模型名称和地址。",
  RECOGNITION_RATE_LIMITED: "语音识别服务正在限制请求。请稍后重试。",
  RECOGNITION_STALLED: "语音识别服务没有响应。请重试。",
  TOO_MANY_RECORDINGS: "一分钟内的录音太多了。请稍后重试，或打字提问。",
};
