const Team = () => {
  const people = ["Ana", "Bo"];
  <ul>
    {people.map((p) => {
      <li key={p}>{p}</li>;
    })}
  </ul>;
};
export default Team;
