export default function Tongxunlu() {
  const groups = [
    { name: "产品部", people: ["陈静", "王磊", "李娜", "赵强"] },
    { name: "技术部", people: ["刘洋", "杨帆", "周敏", "吴昊"] },
    { name: "市场部", people: ["孙丽", "马超", "朱婷"] },
  ];

  return (
    <main className="mx-auto max-w-sm p-6">
      <h1 className="mb-3 text-xl font-bold">通讯录</h1>
      <div tabIndex={0} className="h-72 overflow-y-auto rounded border">
        {groups.map((g) => (
          <section key={g.name}>
            <h2 className="sticky top-0 bg-slate-200 px-3 py-1 font-semibold">
              {g.name}
            </h2>
            {g.people.map((p) => (
              <p key={p} className="p-3">
                {p}
              </p>
            ))}
          </section>
        ))}
      </div>
    </main>
  );
}
