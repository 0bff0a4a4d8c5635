import { useState } from "react";

export default function LeagueRanking() {
  const [teams, setTeams] = useState([
    { name: "Otters", points: 14 },
    { name: "Falcons", points: 22 },
    { name: "Bears", points: 18 },
  ]);

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">League standings</h1>
      <button
        onClick={() => setTeams(teams.sort((a, b) => b.points - a.points))}
        className="rounded border px-4 py-2"
      >
        Sort by points
      </button>
      <ul className="divide-y">
        {teams.map((t) => (
          <li key={t.name} className="flex justify-between py-2">
            <span>{t.name}</span>
            <b>{t.points}</b>
          </li>
        ))}
      </ul>
    </main>
  );
}
