import { useState } from "react";
import { Bell } from "lucide-react";

export default function NotificationBell() {
  const [unread, setUnread] = useState(7);

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <header className="flex items-center justify-between">
        <h1 className="text-xl font-bold">Overview</h1>
        <button
          aria-label="Mark notifications as read"
          onClick={() => setUnread(0)}
          className="relative rounded-full bg-gray-100 p-2"
        >
          <Bell size={22} />
          {unread > 0 && (
            <span className="absolute -right-1 -top-1 grid size-5 place-items-center rounded-full bg-red-600 text-xs text-white">
              {unread}
            </span>
          )}
        </button>
      </header>
      <p className="text-gray-600">
        {unread
          ? `You have ${unread} unread updates.`
          : "You are all caught up."}
      </p>
    </main>
  );
}
