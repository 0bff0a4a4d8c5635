export default function Sla() { return <ul><li>Uptime 99.9%</li>
<li>Response time < 200ms</li></ul>; }
