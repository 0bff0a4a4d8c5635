export default function ProjectMilestones() {
  const marks = [
    { label: "Project kickoff", at: 0 },
    { label: "Design approved", at: 8 },
    { label: "Public launch", at: 70 },
  ];

  return (
    <main className="mx-auto max-w-xl p-6">
      <h1 className="mb-6 text-xl font-bold">Milestones</h1>
      <div className="relative h-16 border-t-4 border-indigo-200">
        {marks.map((m) => (
          <div
            key={m.label}
            className="absolute -top-2 whitespace-nowrap text-sm"
            style={{ left: `${m.at}%` }}
          >
            <div className="mb-2 size-3 rounded-full bg-indigo-600" />
            {m.label}
          </div>
        ))}
      </div>
      <p className="text-gray-600">The launch is on track for this quarter.</p>
    </main>
  );
}
