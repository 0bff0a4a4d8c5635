export default function OshiraseCards() {
  const news = [
    {
      title: "メンテナンスのお知らせ",
      body: "今週の土曜日は午前二時から六時までシステムの点検を行います。作業中はログイン、振込、残高照会をご利用いただけません。お急ぎの場合は前日までにお手続きください。ご迷惑をおかけしますが、よろしくお願いいたします。",
    },
    {
      title: "新機能",
      body: "明細を保存できます。",
    },
  ];

  return (
    <main className="mx-auto max-w-sm space-y-3 p-6">
      <h1 className="text-xl font-bold">
        お知らせ
      </h1>
      {news.map((n) => (
        <article
          key={n.title}
          className="h-24 overflow-hidden rounded border p-3"
        >
          <h2 className="font-bold">{n.title}</h2>
          <p>{n.body}</p>
        </article>
      ))}
    </main>
  );
}
