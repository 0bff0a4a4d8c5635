import { useSyncExternalStore, useState } from "react";
const subscribe = (cb) => {
  const t = setInterval(cb, 1000);
  return () => clearInterval(t);
};
export default function WorldClock() {
  const second = useSyncExternalStore(subscribe, () => Math.floor(Date.now() / 1000));
  const [zones, setZones] = useState([Intl.DateTimeFormat().resolvedOptions().timeZone, "Asia/Tokyo"]);
  return (
    <div className="p-6">
      <select aria-label="Add zone" value="" onChange={(e) => setZones([...new Set([...zones, e.target.value])])}>
        <option value="" disabled>
          Add a zone
        </option>
        {Intl.supportedValuesOf("timeZone").map((z) => (
          <option key={z}>{z}</option>
        ))}
      </select>
      {zones.map((timeZone) => (
        <p key={timeZone} className="slashed-zero">
          {timeZone.split("/").pop().replaceAll("_", " ")}:{" "}
          {new Intl.DateTimeFormat(navigator.language, { timeZone, timeStyle: "medium" })
            .formatToParts(second * 1000)
            .map((p) => p.value)
            .join("")}
        </p>
      ))}
    </div>
  );
}
