export default function MailPreview() {
  const mails = [
    {
      from: "Nora Patel",
      subject:
        "Following up on the revised supplier agreement and next quarter's delivery schedule",
    },
    {
      from: "Tom Berg",
      subject:
        "Photos from the offsite are now in the shared folder for everyone to see",
    },
  ];

  return (
    <main className="mx-auto max-w-md p-6">
      <h1 className="text-xl font-bold">Mail</h1>
      <ul className="divide-y">
        {mails.map((m) => (
          <li key={m.from} className="flex items-center gap-3 py-3">
            <span className="grid size-10 shrink-0 place-items-center rounded-full bg-indigo-100">
              {m.from[0]}
            </span>
            <div className="min-w-0">
              <b>{m.from}</b>
              <p title={m.subject} className="truncate text-sm text-gray-600">
                {m.subject}
              </p>
            </div>
          </li>
        ))}
      </ul>
    </main>
  );
}
