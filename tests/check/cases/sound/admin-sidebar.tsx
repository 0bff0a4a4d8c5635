import { useState } from "react";
import { Home, Inbox, MoreHorizontal, type LucideIcon } from "lucide-react";
import {
  Sidebar,
  SidebarContent,
  SidebarGroup,
  SidebarInset,
  SidebarMenu,
  SidebarMenuButton,
  SidebarMenuItem,
  SidebarProvider,
  SidebarTrigger,
} from "@/components/ui/sidebar";
import {
  DropdownMenu,
  DropdownMenuCheckboxItem,
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuTrigger,
} from "@/components/ui/dropdown-menu";
import {
  AlertDialog,
  AlertDialogAction,
  AlertDialogCancel,
  AlertDialogContent,
  AlertDialogDescription,
  AlertDialogFooter,
  AlertDialogTitle,
} from "@/components/ui/alert-dialog";
import { TooltipProvider } from "@/components/ui/tooltip";
const nav: { title: string; icon: LucideIcon }[] = [
  { title: "Home", icon: Home },
  { title: "Inbox", icon: Inbox },
];
export default function Page() {
  const [page, setPage] = useState("Home");
  const [users, setUsers] = useState([
    { name: "Ana", admin: true },
    { name: "Bo", admin: false },
  ]);
  const [doomed, setDoomed] = useState<string | null>(null);
  return (
    <TooltipProvider>
      <SidebarProvider style={{ "--sidebar-width": "14rem" } as React.CSSProperties}>
        <Sidebar collapsible="icon">
          <SidebarContent>
            <SidebarGroup>
              <SidebarMenu>
                {nav.map((n) => (
                  <SidebarMenuItem key={n.title}>
                    <SidebarMenuButton tooltip={n.title} isActive={page === n.title} onClick={() => setPage(n.title)}>
                      <n.icon />
                      <span className="group-data-[collapsible=icon]:hidden">{n.title}</span>
                    </SidebarMenuButton>
                  </SidebarMenuItem>
                ))}
              </SidebarMenu>
            </SidebarGroup>
          </SidebarContent>
        </Sidebar>
        <SidebarInset>
          <SidebarTrigger className="-ml-1" />
          <h1>{page}</h1>
          {users.map((u) => (
            <div key={u.name}>
              {u.name}
              <DropdownMenu>
                <DropdownMenuTrigger aria-label="Actions">
                  <MoreHorizontal />
                </DropdownMenuTrigger>
                <DropdownMenuContent align="end">
                  <DropdownMenuCheckboxItem
                    checked={u.admin}
                    onCheckedChange={(admin) => setUsers(users.map((x) => (x === u ? { ...x, admin } : x)))}
                  >
                    Admin
                  </DropdownMenuCheckboxItem>
                  <DropdownMenuItem onSelect={() => setDoomed(u.name)}>Delete</DropdownMenuItem>
                </DropdownMenuContent>
              </DropdownMenu>
            </div>
          ))}
          <AlertDialog open={!!doomed} onOpenChange={() => setDoomed(null)}>
            <AlertDialogContent>
              <AlertDialogTitle>Delete {doomed}?</AlertDialogTitle>
              <AlertDialogDescription>This cannot be undone.</AlertDialogDescription>
              <AlertDialogFooter>
                <AlertDialogCancel>Cancel</AlertDialogCancel>
                <AlertDialogAction onClick={() => setUsers(users.filter((u) => u.name !== doomed))}>
                  Delete
                </AlertDialogAction>
              </AlertDialogFooter>
            </AlertDialogContent>
          </AlertDialog>
        </SidebarInset>
      </SidebarProvider>
    </TooltipProvider>
  );
}
