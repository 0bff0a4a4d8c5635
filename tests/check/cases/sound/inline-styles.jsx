import { useState } from "react";
const css = `@import url('https://fonts.googleapis.com/css2?family=Fraunces&display=swap');
.page{font-family:Fraunces,serif;padding:2rem}.text-hero{font-size:3rem}.bg-grain{background:#f6f1e7}.tab-btn{border:0}.tab-btn.is-active{color:#b45309}
@keyframes rise{from{opacity:0;transform:translateY(8px)}to{opacity:1}}.fade-up{opacity:0;animation:rise .6s .2s forwards}`;
const menu = { Starters: ["Burrata", "Leeks"], Mains: ["Hake", "Gnocchi"] };
export default function Menu() {
  const [tab, setTab] = useState("Starters");
  return (
    <>
      <style>{css}</style>
      <div className="page bg-grain">
        <h1 className="text-hero fade-up">Osteria</h1>
        {Object.keys(menu).map((t) => (
          <button
            key={t}
            className={`tab-btn${t === tab ? " is-active" : ""}`}
            onClick={() => setTab(t)}
            onMouseEnter={(e) => (e.currentTarget.style.opacity = 0.7)}
            onMouseLeave={(e) => (e.currentTarget.style.opacity = 1)}
          >
            {t}
          </button>
        ))}
        {menu[tab].map((d, i) => (
          <p key={d} className="fade-up" style={{ animationDelay: `${i * 80}ms` }}>
            {d}
          </p>
        ))}
      </div>
    </>
  );
}
