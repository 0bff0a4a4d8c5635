import { useRef, useState } from "react";
import { Mic, Square } from "lucide-react";
export default function VoiceNotes() {
  const [text, setText] = useState("");
  const [live, setLive] = useState(false);
  const rec = useRef(null);
  const Recognition = window.SpeechRecognition || window.webkitSpeechRecognition;
  const toggle = () => {
    if (live) {
      rec.current.stop();
      return setLive(false);
    }
    const r = (rec.current = new Recognition());
    r.continuous = true;
    r.onresult = (e) => setText([...e.results].map((x) => x[0].transcript).join(" "));
    r.onerror = () => setLive(false);
    r.start();
    setLive(true);
  };
  if (!Recognition) return <p>Your browser has no speech recognition.</p>;
  return (
    <div className="p-6">
      <button aria-label="Record" onClick={toggle}>
        {live ? <Square /> : <Mic />}
      </button>
      <p>{text || "Press the microphone and speak."}</p>
      <button
        onClick={() => {
          speechSynthesis.cancel();
          const u = new SpeechSynthesisUtterance(text);
          u.voice = speechSynthesis.getVoices()[0] ?? null;
          speechSynthesis.speak(u);
        }}
      >
        Read aloud
      </button>
    </div>
  );
}
