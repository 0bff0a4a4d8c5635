import { useState } from "react";

export default function ProfilBanniere() {
  const [following, setFollowing] = useState(false);

  return (
    <main className="mx-auto max-w-sm p-4">
      <article className="overflow-hidden rounded-2xl border">
        <div className="h-24 bg-linear-to-r from-sky-500 to-indigo-600" />
        <div className="space-y-2 px-5 pb-5">
          <div className="-mt-10 grid size-20 place-items-center rounded-full border-4 border-white bg-slate-800 text-xl text-white">
            CM
          </div>
          <h1 className="text-xl font-bold">Camille Martin</h1>
          <p className="text-gray-600">{following ? 313 : 312} abonnés</p>
          <button
            onClick={() => setFollowing(!following)}
            className="rounded border px-4 py-2"
          >
            {following ? "Se désabonner" : "Suivre"}
          </button>
        </div>
      </article>
    </main>
  );
}
