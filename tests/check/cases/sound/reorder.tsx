import { useState } from "react";
import { Reorder, useDragControls } from "framer-motion";
import { GripVertical } from "lucide-react";
function Row({ value }: { value: string }) {
  const controls = useDragControls();
  return (
    <Reorder.Item
      value={value}
      dragListener={false}
      dragControls={controls}
      className="flex select-none gap-2 rounded bg-white p-3 shadow"
    >
      <GripVertical className="cursor-grab" onPointerDown={(e) => controls.start(e)} />
      {value}
    </Reorder.Item>
  );
}
export const PriorityList = () => {
  const [items, setItems] = useState(["Design", "Build", "Test"]);
  return (
    <div className="p-6">
      <Reorder.Group axis="y" values={items} onReorder={setItems} className="space-y-2">
        {items.map((v) => (
          <Row key={v} value={v} />
        ))}
      </Reorder.Group>
      <button onClick={() => setItems(items.toReversed())}>Reverse</button>
    </div>
  );
};
