import { useState } from "react";

export default function OnboardingWizard() {
  const questions = [
    "What is your team called?",
    "What do you make?",
    "Where are you based?",
  ];
  const [step, setStep] = useState(0);
  const [answers, setAnswers] = useState(["", "", ""]);

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Set up your team</h1>
      {step < 3 ? (
        <label key={step} className="block">
          {questions[step]}
          <input
            value={answers[step]}
            onChange={(e) =>
              setAnswers(
                answers.map((a, i) => (i === step ? e.target.value : a)),
              )
            }
            className="mt-1 w-full rounded border p-2"
          />
        </label>
      ) : (
        <p>You are all set.</p>
      )}
      <button
        onClick={() => setStep((step + 1) % 4)}
        className="rounded bg-violet-700 px-4 py-2 text-white"
      >
        {step < 3 ? "Continue" : "Review answers"}
      </button>
    </main>
  );
}
