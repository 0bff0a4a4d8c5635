import { Tabs, TabsContent, TabsList, TabsTrigger } from "@/components/ui/tabs";
import { Tooltip, TooltipContent, TooltipTrigger } from "@/components/ui/tooltip";
export default function Settings() {
  return (
    <Tabs defaultValue="a">
      <TabsList>
        <TabsTrigger value="a">Profile</TabsTrigger>
        <TabsTrigger value="b">Billing</TabsTrigger>
      </TabsList>
      <TabsContent value="a">Your profile</TabsContent>
      <TabsContent value="b">
        <Tooltip>
          <TooltipTrigger>VAT</TooltipTrigger>
          <TooltipContent>Value added tax</TooltipContent>
        </Tooltip>
      </TabsContent>
    </Tabs>
  );
}
